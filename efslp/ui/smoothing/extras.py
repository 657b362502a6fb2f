"""What the page shows only to those who ask."""

import cv2
import numpy as np
import streamlit as st

from efslp.imaging.oriented import DIRECTIONS, oriented_edges
from efslp.plates.paper.cutting import CutPlate
from efslp.ui.smoothing.figure import picture_step, show_figure, votes_of
from efslp.ui.smoothing.reading import smoothing_steps
from efslp.ui.smoothing.settings import Smoothing

_ARROWS = "→↘↓↙←↖↑↗"


def show_whole_photo(photo: np.ndarray, smoothing: Smoothing) -> None:
    whole = smoothing.steps(cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY))
    grey = picture_step("Grey", "With any speckle that you add.", [whole.grey])
    steps = [grey, *smoothing_steps([whole], smoothing)]
    show_figure("whole-photo", "large", steps, votes_of([whole], smoothing))


def show_oriented_edges(plate: CutPlate) -> None:
    st.markdown(
        "Our own reader neither cuts nor smooths. It asks how strongly the grey of the "
        f"straightened row changes in each of {DIRECTIONS} directions, compared with the edges "
        "nearby. A window of these memberships slides along the row, and is its somas' input."
    )
    bands = [row.band for row in plate.rows]
    edges = [oriented_edges(band).T for band in bands]
    steps = [picture_step("Straightened rows", "", bands)]
    for direction, arrow in enumerate(_ARROWS):
        pictures = [_heat(each[direction], band) for each, band in zip(edges, bands, strict=True)]
        steps.append(picture_step(f"Lighter toward {arrow}", "", pictures))
    show_figure("edges", "edges", steps)


def _heat(memberships: np.ndarray, band: np.ndarray) -> np.ndarray:
    """At the band's size: dark for 0, and bright for 1."""
    greys = cv2.resize(cv2.convertScaleAbs(memberships, alpha=255), band.shape[::-1])
    return cv2.applyColorMap(greys, cv2.COLORMAP_VIRIDIS)[..., ::-1]
