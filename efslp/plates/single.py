"""Read an image that holds one character."""

import cv2
import numpy as np

from efslp.imaging.oriented import BAND_HEIGHT, CHARACTER_HEIGHT, oriented_edges, windows
from efslp.plates.cutting import contour_patterns
from efslp.plates.decode import Mark, decode_one
from efslp.plates.results import Box, Character
from efslp.plates.rows import TOP
from efslp.plates.somas import Somas

_WORKING_HEIGHT = 96
_BAND_WIDTH = 40


def read_single(grey: np.ndarray, somas: Somas) -> Character:
    height, width = grey.shape
    scale = _WORKING_HEIGHT / max(height, width / 3)
    size = (max(round(width * scale), 1), max(round(height * scale), 1))
    small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    readings = [_read(each, somas, scale) for each in (small, 255 - small)]
    # The ground is usually what touches the border, so the other polarity must read far better.
    border = np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]])
    odds = (1, 0.3) if border.mean() >= small.mean() else (0.3, 1)
    return max(zip(odds, readings, strict=True), key=lambda pair: pair[0] * pair[1].confidence)[1]


def _read(grey: np.ndarray, somas: Somas, scale: float) -> Character:
    threshold, ink = cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    if np.ptp(grey) < 4:
        return Character("", 0, (), (0, 0, 0, 0))
    box = _ink_box(ink)
    if somas.method == "contour":
        patterns = contour_patterns(grey, [box])
    else:
        ground = float(np.median(grey[grey > threshold]))
        patterns = np.array([_window(grey, box, ground, width) for width in (12, 14, 16)])
    shapes = somas.probabilities(patterns).mean(axis=0)
    mark = Mark(0, 1 - float(shapes[0]), np.append(0, shapes[1:] / shapes[1:].sum()), patterns[0])
    choice = decode_one(mark)
    x, y, width, height = (round(length / scale) for length in box)
    return Character(choice.text, choice.confidence, choice.runners_up, (x, y, width, height))


def _ink_box(ink: np.ndarray) -> Box:
    """The box of the character's parts, without specks or slivers of its neighbours."""
    _, labels, stats, centres = cv2.connectedComponentsWithStats(ink)
    area = stats[1:, cv2.CC_STAT_AREA]
    off_centre = np.abs(centres[1:] / ink.shape[::-1] - 0.5).max(axis=1)
    is_part = (area == area.max()) | ((area > 0.12 * area.max()) & (off_centre < 0.43))
    x, y, width, height = cv2.boundingRect(np.append(0, is_part).astype(np.uint8)[labels])
    return x, y, width, height


def _window(grey: np.ndarray, box: Box, ground: float, full_width: float) -> np.ndarray:
    """Set the character in the middle of a band. A narrow one keeps its proportions."""
    x, y, width, height = box
    down = CHARACTER_HEIGHT / height
    across = min(full_width / width, 1.3 * down * full_width / 14)
    warp = np.array(
        [[across, 0, _BAND_WIDTH / 2 - across * (x + width / 2)], [0, down, TOP - down * y]]
    )
    size = (4 * _BAND_WIDTH, 4 * BAND_HEIGHT)
    large = cv2.warpAffine(grey, 4 * warp, size, borderValue=[ground])
    band = cv2.resize(large, (_BAND_WIDTH, BAND_HEIGHT), interpolation=cv2.INTER_AREA)
    patterns = windows(oriented_edges(band))
    return patterns[len(patterns) // 2]
