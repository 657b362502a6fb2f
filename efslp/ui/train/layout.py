"""The page's frame."""

from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def compact_page() -> DeltaGenerator:
    st.html(Path(__file__).with_name("layout.css"))
    return st.container(key="train")
