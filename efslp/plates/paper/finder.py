"""The paper's finder: a plate is where its colour is densest."""

import cv2
import numpy as np

from efslp.errors import InputError
from efslp.imaging.loading import as_rgb
from efslp.plates.results import Box

HUES = {"green": (45, 100), "blue": (100, 130), "yellow": (15, 38)}
COLOURS = tuple(HUES)


def find_by_colour(image: np.ndarray, colour: str = "green") -> list[Box]:
    """Return the boxes (x, y, w, h) that may be plates of this colour, best first."""
    if colour not in HUES:
        raise InputError(f"The colour must be one of {', '.join(COLOURS)}, not {colour!r}.")
    hsv = cv2.cvtColor(as_rgb(image), cv2.COLOR_RGB2HSV)
    low, high = HUES[colour]
    mask = cv2.inRange(hsv, np.array((low, 70, 30)), np.array((high, 255, 255)))
    dense = cv2.compare(cv2.blur(mask, (11, 7)), 100, cv2.CMP_GT)
    outlines = cv2.findContours(dense, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = [(x, y, w, h) for x, y, w, h in map(cv2.boundingRect, outlines) if 1.2 < w / h < 5]
    return sorted((box for box in boxes if box[3] > 12), key=lambda box: -box[2] * box[3])
