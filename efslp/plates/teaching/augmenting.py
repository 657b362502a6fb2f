"""Make many examples from a user's few plates, where a letter may stand once or not at all."""

from dataclasses import replace

import cv2
import numpy as np

from efslp.imaging.oriented import DIRECTIONS, ROWS
from efslp.plates.building.examples import LEVELS
from efslp.plates.teaching.aligning import LabelledRow

_SIDE = 3 * ROWS * DIRECTIONS  # the memberships at each end of a window that show a neighbour


def bent(rng: np.random.Generator, row: LabelledRow) -> LabelledRow:
    """The row as the reader might have straightened it in another photo."""
    stretch, scale, slant, slope, shift = rng.normal(0, 1.3, 5).clip(-3, 3)
    linear = np.array(
        [[np.exp(0.07 * stretch), 0.06 * slant], [0.004 * slope, np.exp(0.05 * scale)]]
    )
    height, width = row.band.shape
    size = (round(width * linear[0, 0]), height)
    middle = (size[0] / 2 + rng.uniform(-1, 1), height / 2 + 0.8 * shift)
    warp = np.column_stack([linear, middle - linear @ (width / 2, height / 2)])
    band = cv2.warpAffine(row.band, warp, size, borderMode=cv2.BORDER_REPLICATE)
    band = cv2.GaussianBlur(band, (0, 0), rng.uniform(0.1, 0.8))
    return replace(row, band=band, centres=middle[0] + linear[0, 0] * (row.centres - width / 2))


def even_odds(shapes: np.ndarray) -> np.ndarray:
    """Odds for each pattern, which add up to 1 for each shape and to 0 for no character."""
    return (shapes > 0) / np.bincount(shapes)[shapes]


def evenly(rng: np.random.Generator, shapes: np.ndarray, count: int) -> np.ndarray:
    """Indices of characters, with repeats, so that each shape comes up about as often."""
    odds = even_odds(shapes)
    return rng.choice(len(shapes), count, p=odds / odds.sum())


def with_other_neighbours(rng: np.random.Generator, patterns: np.ndarray) -> np.ndarray:
    """Swap the windows' ends, or else a rare letter would be known by those beside it."""
    left, right = rng.permutation(patterns[:, :_SIDE]), rng.permutation(patterns[:, -_SIDE:])
    return np.hstack([left, patterns[:, _SIDE:-_SIDE], right])


def typeface_shift(
    own: np.ndarray, own_shapes: np.ndarray, rendered: np.ndarray, rendered_shapes: np.ndarray
) -> np.ndarray:
    """How a character in the user's typeface differs, on average, from the same one in others."""
    shared = np.intersect1d(own_shapes[own_shapes > 0], rendered_shapes)
    shifts = [own[own_shapes == s].mean(0) - rendered[rendered_shapes == s].mean(0) for s in shared]
    return np.sum(shifts, axis=0) / max(len(shifts), 1)


def restyled(patterns: np.ndarray, shift: np.ndarray) -> np.ndarray:
    return (patterns + shift).round().clip(0, LEVELS["oriented"]).astype(np.uint8)
