"""The default method, `oriented`: slide the somas along a band, without cutting it."""

import numpy as np

from efslp.imaging.oriented import STRIDE, oriented_edges, window_centres, windows
from efslp.plates.reading.marks import FAINTEST, Mark
from efslp.plates.somas import Somas

_BLANK = 0.003  # the presence of nothing at all
_AROUND = np.array([0.5, 1, 0.5], np.float32)
# Training bands are harsher than most photos, so the somas doubt which shape they see too much.
_SHARPNESS = 1.2


def slide(band: np.ndarray, somas: Somas) -> tuple[list[Mark], np.ndarray, np.ndarray]:
    """Return the marks, then each window's x and its probabilities of SHAPES."""
    patterns = windows(oriented_edges(band))
    centres, probabilities = window_centres(len(patterns)), _probabilities(patterns, somas)
    presence = 1 - probabilities[:, 0]
    smooth = np.convolve(presence, _AROUND / _AROUND.sum())[1:-1]
    middle = smooth[1:-1]
    peaks = 1 + np.flatnonzero(
        (middle > smooth[:-2]) & (middle >= smooth[2:]) & (middle > FAINTEST)
    )

    marks = []
    for peak in peaks:
        near = slice(peak - 1, peak + 2)
        shapes = (_AROUND @ probabilities[near]) ** _SHARPNESS
        shapes[0] = 0
        x = (
            centres[peak]
            + STRIDE * (presence[peak + 1] - presence[peak - 1]) / presence[near].sum()
        )
        # A character fills two windows or three; one window alone is often a chance likeness.
        second, first = np.sort(presence[near])[1:]
        sure = float(0.7 * first + 0.3 * second)
        place = somas.gauges[:, :-1] @ patterns[peak] + somas.gauges[:, -1]
        marks.append(Mark(float(x), sure, shapes / shapes.sum(), patterns[peak], place))
    return marks, centres, probabilities


def _probabilities(patterns: np.ndarray, somas: Somas) -> np.ndarray:
    """Score every other window, and those between only beside one that shows something.

    The rest, about a third, are taken to be as blank as the window on their left.
    """
    probabilities = np.repeat(somas.probabilities(patterns[::2]), 2, axis=0)[: len(patterns)]
    shows = np.append(probabilities[:, 0] < 1 - _BLANK, True)  # anything may lie past the end
    between = 1 + 2 * np.flatnonzero(shows[1:-1:2] | shows[2::2])
    probabilities[between] = somas.probabilities(patterns[between])
    return probabilities
