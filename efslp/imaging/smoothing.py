"""The paper's most-frequent-value smoothing, and the reduction to a few levels before it."""

import cv2
import numpy as np

from efslp.errors import InputError

MAX_WINDOW = 99


def check_levels(levels: np.ndarray) -> np.ndarray:
    """Return a 2-D uint8 array laid out as OpenCV needs it, or raise InputError."""
    if not isinstance(levels, np.ndarray) or levels.ndim != 2 or levels.dtype != np.uint8:
        raise InputError("Levels must be a 2-D uint8 array.")
    if levels.size == 0:
        raise InputError("Levels must hold at least one pixel.")
    return np.ascontiguousarray(levels)


def reduce_levels(grey: np.ndarray, count: int) -> np.ndarray:
    """Reduce greys to the levels 0 to count - 1, half of them on each side of Otsu's threshold.

    In a photo hardly two neighbours are equal, so without this no value is the most frequent.
    """
    threshold, _ = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)
    anchors = [float(grey.min()) - 0.5, threshold + 0.5, float(grey.max()) + 1]
    table = np.interp(np.arange(256), anchors, [0, count // 2, count])
    return cv2.LUT(grey, np.minimum(table, count - 1).astype(np.uint8))


def most_frequent(levels: np.ndarray, size: int = 3) -> np.ndarray:
    """Give each pixel the most frequent value in its size x size window.

    The window is clipped at the border. In a tie a pixel keeps its value if that is among the
    winners, and else takes the lowest.
    """
    levels = check_levels(levels)
    if not isinstance(size, int | np.integer) or size % 2 == 0 or not 1 <= size <= MAX_WINDOW:
        raise InputError(f"The window size must be an odd number from 1 to {MAX_WINDOW}.")
    # A pixel votes 2 for its value, and 1 more in its own window, which settles ties.
    depth, dtype = (cv2.CV_8U, np.uint8) if 2 * size**2 < 255 else (cv2.CV_16U, np.uint16)
    winner = np.zeros_like(levels)
    most_votes = np.zeros(levels.shape, dtype)
    for level in np.flatnonzero(cv2.calcHist([levels], [0], None, [256], [0, 256])).tolist():
        here = (levels == level).view(np.uint8)
        votes = cv2.boxFilter(
            here, depth, (size, size), normalize=False, borderType=cv2.BORDER_CONSTANT
        )
        votes += votes
        votes += here
        # Levels come in rising order, so the latest to take the lead is also the largest.
        np.maximum(winner, (votes > most_votes).view(np.uint8) * np.uint8(level), out=winner)
        np.maximum(most_votes, votes, out=most_votes)
    return winner
