"""The arrays that the Smoothing page shows. Those that the reader uses come from its own code."""

import cv2
import numpy as np

from efslp.imaging.contours import contour, contour_steps, scale_character
from efslp.plates.reading.segmenting import pieces
from efslp.plates.results import RowView


def character_greys(row: RowView) -> list[np.ndarray]:
    """Each character that the contour method read in this row, at 32x32 and before smoothing."""
    boxes = pieces(row.band)
    centres = np.array([x + width / 2 for x, _, width, _ in boxes])
    return [
        scale_character(row.band, boxes[np.abs(centres - x).argmin()])
        for x in row.character_centres
    ]


def speckled(grey: np.ndarray, share: float) -> np.ndarray:
    """Set this share of the pixels to the darkest or the lightest grey, like dirt and glare."""
    dice = np.random.default_rng(0).random(grey.shape)
    return np.select([dice < share / 2, dice < share], [grey.min(), grey.max()], grey)


def smoothing_panels(grey: np.ndarray, count: int, window: int) -> dict[str, np.ndarray]:
    """Greys from 0 to 255, in pairs: a picture, then what is made of it."""
    steps, to_grey = contour_steps(grey, count, window), np.uint8(255 // (count - 1))
    levels = steps.levels * to_grey
    panels = {"1. Original": grey, f"2. In {count} levels": levels}
    ways = {
        "3. Most frequent value": ("4. Contour", steps.smoothed * to_grey),
        "Mean, to compare": ("Contour of the mean", cv2.blur(levels, (window, window))),
        "Median, to compare": ("Contour of the median", cv2.medianBlur(levels, window)),
    }
    for name, (contour_name, smoothed) in ways.items():
        panels |= {name: smoothed, contour_name: as_ink(contour(smoothed))}
    return panels


def as_ink(memberships: np.ndarray) -> np.ndarray:
    """Black for 1 and white for 0."""
    return np.round(255 * (1 - memberships.astype(float))).astype(np.uint8)
