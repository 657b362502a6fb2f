"""The frame of the pages about plates."""

from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def side_and_main() -> tuple[DeltaGenerator, DeltaGenerator]:
    st.html(Path(__file__).with_name("plates.css"))
    page = st.container(horizontal=True, gap="medium", key="plate-page")
    return page.container(width=292, gap="xsmall", key="side"), page.container(gap="xsmall")
