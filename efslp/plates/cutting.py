"""The paper's method, `contour`: cut the band into characters, and classify each one's contour."""

import cv2
import numpy as np

from efslp.imaging.contours import PATTERN_SIZE, contour_steps, scale_character
from efslp.imaging.oriented import PITCH
from efslp.plates.decode import Mark
from efslp.plates.rows import BOTTOM, TOP
from efslp.plates.somas import Somas

Box = tuple[int, int, int, int]
_FAINTEST = 0.01


def cut(band: np.ndarray, somas: Somas) -> tuple[list[Mark], np.ndarray, np.ndarray]:
    """Return the marks, then each piece's x and its probabilities of SHAPES."""
    boxes = pieces(band)
    patterns = contour_patterns(band, boxes)
    centres = np.array([x + width / 2 for x, _, width, _ in boxes])
    probabilities = somas.probabilities(patterns)
    marks = [
        Mark(float(x), 1 - float(shapes[0]), np.append(0, shapes[1:] / shapes[1:].sum()), pattern)
        for x, shapes, pattern in zip(centres, probabilities, patterns, strict=True)
        if 1 - shapes[0] > _FAINTEST
    ]
    return marks, centres, probabilities


def contour_patterns(band: np.ndarray, boxes: list[Box]) -> np.ndarray:
    patterns = [contour_steps(scale_character(band, box)).contour for box in boxes]
    return np.array(patterns, np.uint8).reshape(len(boxes), PATTERN_SIZE**2)


def pieces(band: np.ndarray) -> list[Box]:
    """Boxes (x, y, w, h) that may hold a character, from left to right. They may overlap."""
    grey = band[TOP - 2 : BOTTOM + 2]
    ground = cv2.blur(grey[3:-3].mean(axis=0)[None], (2 * PITCH + 1, 1))
    depth = ground - grey
    ink = depth > 0.35 * cv2.blur(np.abs(depth[3:-3]).mean(axis=0)[None], (4 * PITCH + 1, 1)) + 1
    # A frame may join the characters at the very top and bottom.
    columns = ink[3:-3].sum(axis=0)
    changes = np.flatnonzero(np.diff(columns > 0, prepend=False, append=False))
    runs = [part for run in changes.reshape(-1, 2).tolist() for part in _split(columns, *run)]
    # The two halves of a syllable, or of a worn character, are also tried as one.
    joined = [
        (a[0], b[1]) for a, b in zip(runs, runs[1:], strict=False) if b[1] - a[0] <= PITCH + 2
    ]

    boxes = []
    for left, right in sorted(runs + joined, key=sum):
        rows = np.flatnonzero(ink[:, left:right].any(axis=1))
        if right - left > 1 and len(rows) > 12:
            boxes.append((left, TOP - 2 + int(rows[0]), right - left, int(np.ptp(rows)) + 1))
    return boxes


def _split(columns: np.ndarray, left: int, right: int) -> list[tuple[int, int]]:
    """Part characters that touch, where the ink is thinnest about a pitch along."""
    if right - left < 1.3 * PITCH:
        return [(left, right)]
    start = left + round(0.7 * PITCH)
    at = start + int(columns[start : min(start + PITCH // 2, right - 2)].argmin())
    return [(left, at), *_split(columns, at + 1, right)]
