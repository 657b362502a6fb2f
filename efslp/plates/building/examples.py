"""Turn a band whose characters are known into training patterns, for either method."""

from dataclasses import dataclass

import numpy as np

from efslp.imaging.oriented import oriented_edges, window_centres, windows
from efslp.plates.alphabet import SHAPES
from efslp.plates.reading.segmenting import contour_patterns, pieces

# Memberships are rounded to this many levels above 0, which are then the cuts.
LEVELS = {"oriented": 16, "contour": 1}
# A pattern is a character this near its centre, and no character beyond the second distance.
_NEAR, _FAR = {"oriented": 1.3, "contour": 1.8}, 3.3
_FOREIGN_REACH = 7
_BLANKS_KEPT = {"oriented": 0.45, "contour": 1}


@dataclass(frozen=True)
class Examples:
    patterns: np.ndarray  # uint8 levels
    shapes: np.ndarray  # indices into SHAPES
    nearest: np.ndarray  # which of the band's characters each pattern shows, if it shows one


def examples(
    rng: np.random.Generator, method: str, band: np.ndarray, shapes: list[str], centres: np.ndarray
) -> Examples:
    if method == "oriented":
        patterns = windows((oriented_edges(band) * LEVELS[method] + 0.5).astype(np.uint8))
        x = window_centres(len(patterns))
    else:
        boxes = pieces(band)
        patterns = contour_patterns(band, boxes)
        x = np.array([left + width / 2 for left, _, width, _ in boxes])
    # One more character, infinitely far away, serves a band that has none.
    distances = np.abs(x[:, None] - np.append(centres, np.inf))
    nearest, distance = distances.argmin(axis=1), distances.min(axis=1)
    is_character = distance <= _NEAR[method]
    nearest_shape = np.array([*map(SHAPES.index, shapes), 0])[nearest]
    # A part of another script's character often has one of our shapes, so none is skipped.
    is_foreign = (nearest_shape == 0) & (distance < _FOREIGN_REACH)
    is_blank = (distance > _FAR) & (rng.random(len(x)) < _BLANKS_KEPT[method])
    keep, labels = is_character | is_foreign | is_blank, nearest_shape * is_character
    return Examples(patterns[keep], labels[keep], nearest[keep])
