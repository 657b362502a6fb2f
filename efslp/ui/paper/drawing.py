"""What the figures of this page share."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

BLUE, ORANGE, GREY = "#2B8FD0", "#E69F00", "#8A8F98"


def controls() -> DeltaGenerator:
    return st.container(horizontal=True, wrap=False, vertical_alignment="bottom")


def kept(name: str) -> dict[str, Any]:
    return {"key": f"paper-{name}", "persist_state": "session"}


def show(figure: go.Figure, name: str, height: int = 250) -> None:
    """With no zoom, so that the wheel and a swipe scroll the page."""
    figure.update_xaxes(fixedrange=True, title_standoff=4).update_yaxes(fixedrange=True)
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom"}
    margin = {"l": 0, "r": 0, "t": 4, "b": 0}
    figure.update_layout(height=height, margin=margin, legend=legend, dragmode=False)
    st.plotly_chart(figure, key=f"figure-{name}", config={"displayModeBar": False})
