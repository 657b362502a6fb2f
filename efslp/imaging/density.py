"""The paper's cue for finding a plate: how much of each neighbourhood has the plate's colour."""

from dataclasses import dataclass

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


_LONG_SIDE = 240
_WINDOW = (11, 7)


@dataclass(frozen=True)
class Densities:
    """Maps in [0, 1], a pixel for every `step` pixels of the image."""

    green: np.ndarray
    white: np.ndarray
    plate: np.ndarray  # high only where both are
    step: int

    def at(self, x: float, y: float) -> float:
        """The `plate` map at a place in the image."""
        height, width = self.plate.shape
        return float(
            self.plate[min(int(y / self.step), height - 1), min(int(x / self.step), width - 1)]
        )


def densities(image: np.ndarray) -> Densities:
    """The share of green pixels around each place of an RGB image, and of white ones."""
    step = -(-max(image.shape[:2]) // _LONG_SIDE)
    hsv = cv2.cvtColor(np.ascontiguousarray(image[::step, ::step]), cv2.COLOR_RGB2HSV)

    def share(low: tuple[int, int, int], high: tuple[int, int, int]) -> np.ndarray:
        return (
            cv2.boxFilter(cv2.inRange(hsv, np.array(low), np.array(high)), cv2.CV_32F, _WINDOW)
            / 255
        )

    green, white = share((45, 70, 30), (95, 255, 255)), share((0, 0, 110), (180, 69, 255))
    # A plate is about two thirds ground and a quarter paint.
    return Densities(green, white, np.minimum(green / 0.6, 1) * np.minimum(white / 0.2, 1), step)
