"""The paper's cue for finding a plate: how much of each neighbourhood has the plate's colour."""

import cv2
import numpy as np

from efslp.errors import InputError

# OpenCV's hues, which run from 0 to 180.
HUES = {"green": (42, 102), "blue": (98, 130), "yellow": (13, 38)}
_DARKEST = 12  # below this, a pixel's hue is only noise


def has_colour(hsv: np.ndarray, colour: str, palest: int, narrowing: int = 0) -> np.ndarray:
    """255 where a pixel has the colour's hue and at least this saturation, and 0 elsewhere.

    `narrowing` takes so many hues off each end of the colour's range.
    """
    if colour not in HUES:
        raise InputError(f"The colour must be one of {', '.join(HUES)}, not {colour!r}.")
    low, high = HUES[colour]
    least, most = (low + narrowing, palest, _DARKEST), (high - narrowing, 255, 255)
    return cv2.inRange(hsv, np.array(least), np.array(most))


def density(mask: np.ndarray, window: int) -> np.ndarray:
    """The share of a window x window square around each pixel that is in the mask, 0 to 255."""
    return cv2.blur(mask, (window, window))
