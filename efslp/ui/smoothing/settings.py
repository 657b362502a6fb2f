"""The page's settings, and what they make of a grey picture."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
import streamlit as st

from efslp.imaging.contours import ContourSteps, contour
from efslp.imaging.smoothing import most_frequent, reduce_levels
from efslp.plates.paper.finder import COLOURS
from efslp.ui.link import Choice
from efslp.ui.linked import Linked

FILTERS = {"frequent": "Most frequent value", "mean": "Mean", "median": "Median"}
_APPLY: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "frequent": most_frequent,
    "mean": lambda levels, window: cv2.blur(levels, (window, window)),
    "median": cv2.medianBlur,
}
_WINDOWS = (1, 3, 5, 7, 9)
LINKED = Linked(
    "smoothing-",
    {
        "colour": Choice("green", COLOURS),
        "speckle": Choice(0, bounds=(0, 30)),
        "levels": Choice(2, bounds=(2, 16)),
        "window": Choice(3, _WINDOWS),
        "filter": Choice("frequent", FILTERS),
    },
)


@dataclass(frozen=True)
class Smoothing:
    speckle: float  # the share of the pixels
    levels: int
    window: int
    filter: str

    @property
    def grey_per_level(self) -> int:
        return 255 // (self.levels - 1)

    def steps(self, grey: np.ndarray, seed: int = 0) -> ContourSteps:
        """The levels are spread from black to white, so that a mean of them has room between."""
        dice = np.random.default_rng(seed).random(grey.shape)
        specks = [dice < self.speckle / 2, dice < self.speckle]  # dirt, and glare
        grey = np.select(specks, [grey.min(), grey.max()], grey)
        levels = reduce_levels(grey, self.levels) * np.uint8(self.grey_per_level)
        smoothed = _APPLY[self.filter](levels, self.window)
        return ContourSteps(grey, levels, smoothed, contour(smoothed))


def choose_colour() -> str:
    look: dict = {"format_func": str.title, "required": True, "width": "stretch"}
    return str(st.segmented_control("Plate's colour", COLOURS, **look, **LINKED.widget("colour")))


def choose_smoothing() -> Smoothing:
    speckle = st.slider("Add speckle", 0, 30, format="%d%%", **LINKED.widget("speckle"))
    levels = st.slider("Levels", 2, 16, **LINKED.widget("levels"))
    learned = "The somas learned from 2 levels and a window of 3. A window of 1 changes nothing."
    window = st.select_slider("Window", _WINDOWS, help=learned, **LINKED.widget("window"))
    name = st.selectbox(
        "Smooth by", FILTERS, format_func=FILTERS.__getitem__, **LINKED.widget("filter")
    )
    return Smoothing(speckle / 100, levels, window, name)
