"""The paper's method, `contour`: cut the band into characters, and classify each one's contour."""

from itertools import pairwise

import cv2
import numpy as np

from efslp.imaging.contours import PATTERN_SIZE, contour_steps, scale_character
from efslp.imaging.oriented import PITCH
from efslp.plates.reading.marks import FAINTEST, Mark
from efslp.plates.reading.rows import BOTTOM, TOP
from efslp.plates.results import Box
from efslp.plates.somas import Somas

BAR_WIDTH = 5


def cut(band: np.ndarray, somas: Somas) -> tuple[list[Mark], np.ndarray, np.ndarray]:
    """Return the marks, then each piece's x and its probabilities of SHAPES."""
    boxes = pieces(band)
    patterns = contour_patterns(band, boxes)
    centres = np.array([x + width / 2 for x, _, width, _ in boxes])
    probabilities = somas.probabilities(patterns)
    # The somas learn that most bars are no characters, but `pieces` has vetted these.
    probabilities[[width <= BAR_WIDTH for _, _, width, _ in boxes], 0] *= 0.3
    probabilities /= probabilities.sum(axis=1, keepdims=True)
    marks = []
    for x, (_, top, _, height), shapes, pattern in zip(
        centres, boxes, probabilities, patterns, strict=True
    ):
        if (presence := float(shapes[1:].sum())) > FAINTEST:
            place = (top, top + height, 0)
            marks.append(
                Mark(float(x), presence, np.append(0, shapes[1:] / presence), pattern, place)
            )
    return marks, centres, probabilities


def contour_patterns(band: np.ndarray, boxes: list[Box]) -> np.ndarray:
    patterns = [contour_steps(scale_character(band, box)).contour for box in boxes]
    return np.array(patterns, np.uint8).reshape(len(boxes), PATTERN_SIZE**2)


def pieces(band: np.ndarray) -> list[Box]:
    """Boxes (x, y, w, h) that may hold a character, from left to right. They may overlap."""
    ink = _ink(band)
    # A frame may join the characters at their very top and bottom.
    columns = ink[TOP + 1 : BOTTOM - 1].sum(axis=0)
    changes = np.flatnonzero(np.diff(columns > 0, prepend=False, append=False))
    runs = [part for run in changes.reshape(-1, 2).tolist() for part in _split(columns, *run)]
    # The two halves of a syllable, or of a worn character, are also tried as one.
    joined = [(a[0], b[1]) for a, b in pairwise(runs) if b[1] - a[0] <= PITCH + 2]

    boxes = []
    for left, right in sorted(runs + joined, key=sum):
        rows = TOP - 2 + np.flatnonzero(ink[TOP - 2 : BOTTOM + 2, left:right].any(axis=1))
        # A bar's contour is a bare stroke's, so only its height and its ground can tell them apart.
        beside = band[TOP:BOTTOM, [max(left - 2, 0), min(right + 1, band.shape[1] - 1)]].mean(
            axis=0
        )
        stands_free = beside.min() - band[TOP:BOTTOM, left:right].mean() > 2 * np.ptp(beside)
        is_stroke = right - left > 1 and 20 <= len(rows) <= 26 and stands_free
        if is_stroke or (right - left > BAR_WIDTH and len(rows) > 13):
            boxes.append((left, int(rows[0]), right - left, int(np.ptp(rows)) + 1))
    return boxes


def _ink(band: np.ndarray) -> np.ndarray:
    """Darker than the ground by nearly half the characters' contrast."""
    text = band[TOP + 2 : BOTTOM - 2].astype(np.float32)
    lightest = np.sort(text, axis=0)[-4][None]
    ground = cv2.blur(cv2.dilate(lightest, np.ones((1, 9))), (9, 1))
    # From the middle of the band, since the car at its ends may be darker than any ink.
    depths = (ground - text.min(axis=0))[0]
    contrast = np.quantile(depths[len(depths) // 4 : -len(depths) // 4], 0.75)
    ink = ground - band > 0.45 * contrast + 1
    # The plate's rim, and the car beyond it, run past the characters at both ends.
    ink[:, ink[2:-2].mean(axis=0) > 0.9] = False
    return ink


def _split(columns: np.ndarray, left: int, right: int) -> list[tuple[int, int]]:
    """Part characters that touch, where the ink is thinnest about a pitch along."""
    if right - left < 1.3 * PITCH:
        return [(left, right)]
    start = left + round(0.7 * PITCH)
    at = start + int(columns[start : min(start + PITCH // 2, right - 2)].argmin())
    return [(left, at), *_split(columns, at + 1, right)]
