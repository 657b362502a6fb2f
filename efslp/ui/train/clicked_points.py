"""Points that the user clicks in. They live in the URL as text: 2530A is class A at (.25, .30)."""

import math
import re

import numpy as np
import streamlit as st

from efslp.datasets.dataset import Dataset
from efslp.ui.train.choices import DEFAULTS, MAX_CLICKED
from efslp.ui.train.chosen import choose, chosen, key_of
from efslp.ui.train.widgets import kept

_CLASSES = ("A", "B")
_REACH = 6  # of the eraser, in hundredths of the side

Point = tuple[int, int, str]


def draw_controls() -> Dataset:
    help_ = f"Click on the surface to add a point, up to {MAX_CLICKED}, or to erase one."
    tools = (*_CLASSES, "Erase")
    st.segmented_control(
        "Click the surface for", tools, default="A", required=True, key=key_of("tool"), help=help_
    )
    with st.popover("Edit the list", width="stretch"):
        st.text_input(
            "Points",
            chosen("points"),
            help="Two digits of x, two of y, and the class: 2530A is class A at (0.25, 0.30).",
            max_chars=6 * MAX_CLICKED,
            **kept("points"),
        )
        st.button("Start again", on_click=choose, args=({"points": DEFAULTS["points"]},))
    points = _points()
    inputs = np.array([point[:2] for point in points]) / 100
    return Dataset(inputs, np.array([_CLASSES.index(c) for *_, c in points]), _CLASSES, ("x", "y"))


def apply_click(x: float, y: float) -> None:
    points, tool = _points(), chosen("tool")
    here = min(99, round(100 * x)), min(99, round(100 * y))
    if tool in _CLASSES and len(points) < MAX_CLICKED:
        points.append((*here, tool))
    elif tool in _CLASSES:
        st.toast(f"That is the limit of {MAX_CLICKED} points.")
    elif len(points) > 1:
        nearest = min(points, key=lambda point: math.dist(point[:2], here))
        if math.dist(nearest[:2], here) <= _REACH:
            points.remove(nearest)
    choose({"points": "-".join(f"{x:02}{y:02}{label}" for x, y, label in points)})


def _points() -> list[Point]:
    """Never empty, so that there is always a surface to click on."""
    pattern = re.compile("([0-9]{2})([0-9]{2})([AB])")
    found = pattern.findall(chosen("points")) or pattern.findall(DEFAULTS["points"])
    return [(int(x), int(y), label) for x, y, label in found[:MAX_CLICKED]]
