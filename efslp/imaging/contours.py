"""The paper's edge extraction, and its path from a character to a 32x32 pattern."""

from dataclasses import dataclass

import cv2
import numpy as np

from efslp.imaging.smoothing import check_levels, most_frequent, reduce_levels

PATTERN_SIZE = 32


def contour(levels: np.ndarray) -> np.ndarray:
    """Return 1 where a pixel differs from any of its eight neighbours, and 0 elsewhere."""
    spread = cv2.morphologyEx(check_levels(levels), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return (spread > 0).astype(np.uint8)


@dataclass(frozen=True)
class ContourSteps:
    """A grey image after each of the paper's steps."""

    grey: np.ndarray
    levels: np.ndarray
    smoothed: np.ndarray
    contour: np.ndarray


def contour_steps(grey: np.ndarray, level_count: int = 2, window: int = 3) -> ContourSteps:
    """Reduce, smooth and outline an image. The defaults are those that the reader uses."""
    levels = reduce_levels(grey, level_count)
    smoothed = most_frequent(levels, window)
    return ContourSteps(grey, levels, smoothed, contour(smoothed))


def scale_character(grey: np.ndarray, box: tuple[float, float, float, float]) -> np.ndarray:
    """Cut the box (x, y, w, h) out of a dark-on-light image, and scale it to 32x32.

    Scaling comes before the contour, which then stays 0 or 1. The character fills the square but
    for a margin of ground, except that a narrow one is not stretched into a block.
    """
    x, y, width, height = box
    left, top = max(round(x), 0), max(round(y), 0)
    character = grey[top : max(round(y + height), top + 1), left : max(round(x + width), left + 1)]
    inner = PATTERN_SIZE - 4
    half_width = max(1, round(inner / 2 * min(1, width / (0.42 * height))))
    scaled = cv2.resize(character, (2 * half_width, inner), interpolation=cv2.INTER_LINEAR)
    around = grey[top : top + character.shape[0], max(left - 3, 0) : round(x + width) + 3]
    ground = np.sort(around, axis=None)[around.size * 4 // 5]
    square = np.full((PATTERN_SIZE, PATTERN_SIZE), ground, np.uint8)
    square[2:-2, PATTERN_SIZE // 2 - half_width : PATTERN_SIZE // 2 + half_width] = scaled
    return square
