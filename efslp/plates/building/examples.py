"""Turn a band whose characters are known into training patterns, for either method."""

from dataclasses import dataclass

import numpy as np

from efslp.imaging.oriented import oriented_edges, window_centres, windows
from efslp.plates.alphabet import SHAPES, UNREAD_SHAPES
from efslp.plates.reading.segmenting import contour_patterns, pieces

# Memberships are rounded to this many levels above 0, which are then the cuts.
LEVELS = {"oriented": 16, "contour": 1}
# A pattern is a character this near its centre, and no character beyond the second distance.
_NEAR, _FAR = {"oriented": 1.3, "contour": 1.8}, 3.3
# Ink that cannot be read has no sharp centre, and a part of it often has one of our shapes.
_UNREAD_NEAR, _UNREAD_REACH = 2.3, 7
_UNREAD = [SHAPES.index(shape) for shape in UNREAD_SHAPES]
_BLANKS_KEPT = {"oriented": 0.38, "contour": 1}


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
    nearest_shape = np.array([*map(SHAPES.index, shapes), 0])[nearest]
    is_unread = np.isin(nearest_shape, _UNREAD)
    is_character = distance <= np.where(is_unread, _UNREAD_NEAR, _NEAR[method])
    is_kept = (rng.random(len(x)) < _BLANKS_KEPT[method]) | (is_unread & (distance < _UNREAD_REACH))
    keep, labels = is_character | (is_kept & (distance > _FAR)), nearest_shape * is_character
    return Examples(patterns[keep], labels[keep], nearest[keep])
