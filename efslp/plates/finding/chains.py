"""Find rows that may be text: chains of like blobs, at every size and in both polarities."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from efslp.imaging.oriented import PITCH
from efslp.plates.reading.rows import Pyramid, Row, median

# Each level of the pyramid is searched for characters of these heights.
_LOWEST, _TALLEST = 8, 44
# Ink departs from the mean of a neighbourhood (w, h). A flat one takes a plate's frame out, which
# would join the characters; a square one keeps bold and wide characters whole.
FLAT, SQUARE = (15, 3), (21, 21)
_SURROUNDINGS = (21, 15)
_UPRIGHT, _NEARBY = np.ones((5, 1), np.uint8), np.ones((9, 9), np.uint8)
_MOST_CHAINS, _LONGEST_CHAIN = 120, 16
_MOST_PIXELS = 3_200_000
# A fine pattern makes blobs by the ten thousand. Those in the most crowded cells are dropped.
_MOST_BLOBS, _CELL = 4000, 96
# A neighbour is at most so many heights to the right, at no steeper a slope, and of a like height.
_FARTHEST, _STEEPEST, _UNLIKE = 2.3, 0.75, 0.25
_STRIP = (0.12 + _STEEPEST * _FARTHEST) * _TALLEST  # Neighbours are never further apart in y.
_TILTED = 0.36  # A row steeper than this was turned in the picture, and not seen from aside.

Level = tuple[np.ndarray, float]  # a grey picture, and how many of the original's pixels each is


@dataclass(frozen=True, eq=False)
class Candidate:
    blobs: np.ndarray  # centre x, centre y, width and height of each, in the picture
    dark: bool
    promise: float  # how much the chain looks like text, before any of it is read
    may_lean: bool = True  # whether to shear its strokes upright before reading
    sideways: bool = False  # whether it was found, and its blobs lie, in the transposed picture

    @cached_property
    def middle(self) -> tuple[float, float, float]:
        """The x and y in the picture of its middle blob, and that blob's height."""
        x, y, _, height = self.blobs[len(self.blobs) // 2].tolist()
        return (y, x, height) if self.sideways else (x, y, height)


def candidate_rows(pyramid: Pyramid, most: int = 12) -> list[Row]:
    """The rows that look most like text, likeliest first. No soma is asked."""
    chains = [
        chain
        for depth, grey in enumerate(pyramid.levels)
        if grey.size <= _MOST_PIXELS
        for chain in find_chains(grey, 2.0**depth, [FLAT, SQUARE], faintest=2)
    ]
    chains.sort(key=lambda chain: -chain.promise)
    return [pyramid.upright(row_along(chain)) for chain in chains[:most]]


def find_chains(
    grey: np.ndarray, scale: float, neighbourhoods: list[tuple[int, int]], faintest: int
) -> list[Candidate]:
    """Search one level of a pyramid, whose pixels are `scale` pixels of the picture."""
    return [
        Candidate(blobs[chain] * scale, dark, promise)
        for dark, blobs, worth in find_blobs(grey, neighbourhoods, faintest)
        for chain, promise in _chains(blobs, worth.tolist())
    ]


def find_blobs(
    grey: np.ndarray, neighbourhoods: list[tuple[int, int]], faintest: int
) -> Iterator[tuple[bool, np.ndarray, np.ndarray]]:
    """The dark blobs, then the light ones, with how much each looks like a character."""
    dark_blobs, light_blobs = [], []
    for neighbourhood in neighbourhoods:
        mean = cv2.blur(grey, neighbourhood)
        deviation = cv2.blur(cv2.absdiff(grey, mean), _SURROUNDINGS)
        bar = cv2.convertScaleAbs(deviation, alpha=0.5, beta=faintest)
        dark_blobs.append(_blobs(cv2.compare(cv2.subtract(mean, grey), bar, cv2.CMP_GE)))
        light_blobs.append(_blobs(cv2.compare(cv2.subtract(grey, mean), bar, cv2.CMP_GE)))
    for dark, blobs in ((True, np.concatenate(dark_blobs)), (False, np.concatenate(light_blobs))):
        x, y, width, height = blobs.T
        # Thin bars, as in a fence, count for little, and so do faint blobs.
        contrast = np.log1p(deviation[y.astype(int), x.astype(int)] / 2)
        yield dark, blobs, np.minimum(2.6 * width / height, 1) * contrast


def _blobs(ink: np.ndarray) -> np.ndarray:
    """Centre x, centre y, width and height of each patch of ink that is shaped like a character."""
    # Most ink is specks, which are dear to trace. Every character has an upright stretch.
    ink &= cv2.dilate(cv2.erode(ink, _UPRIGHT), _NEARBY)
    outlines = cv2.findContoursLinkRuns(ink)[0]
    boxes = np.array(list(map(cv2.boundingRect, outlines))).reshape(-1, 4)
    x, y, width, height = boxes.T
    fits = (height >= _LOWEST) & (height <= _TALLEST) & (width >= 2) & (width <= 1.4 * height)
    if fits.sum() > _MOST_BLOBS:
        cells = (y // _CELL * (ink.shape[1] // _CELL + 1) + x // _CELL)[fits]
        fits[np.flatnonzero(fits)[np.argsort(np.bincount(cells)[cells])[_MOST_BLOBS:]]] = False
    # The outline of a hole runs the other way round.
    fits[fits] = [
        cv2.contourArea(outlines[i], oriented=True) >= 0 for i in np.flatnonzero(fits).tolist()
    ]
    return np.column_stack([x + width / 2, y + height / 2, width, height])[fits]


def _chains(blobs: np.ndarray, worth: list[float]) -> list[tuple[list[int], float]]:
    """Link each blob to its likeliest neighbour on the right, and follow the straight runs."""
    if len(blobs) < 3:
        return []
    left, right, cost = _neighbours(blobs)
    best_last = np.argsort(-cost)
    following = dict(zip(left[best_last].tolist(), right[best_last].tolist(), strict=True))
    costs = dict(zip(left[best_last].tolist(), cost[best_last].tolist(), strict=True))
    x, y, _, height = blobs.T.tolist()

    chains, seen = [], set()
    for start in sorted(following, key=x.__getitem__):
        if start in seen:
            continue
        chain, promise = [start], worth[start]
        while (last := chain[-1]) in following and len(chain) < _LONGEST_CHAIN:
            step = following[last]
            if len(chain) > 1:
                slope = (y[last] - y[start]) / (x[last] - x[start])
                if abs(y[last] + slope * (x[step] - x[last]) - y[step]) > 0.2 * height[last]:
                    break
            promise += worth[step] * max(1 - costs[last] / 2, 0.2) * (len(chain) < 7)
            chain.append(step)
        if len(chain) >= 3:
            seen.update(chain[:-1])
            chains.append((chain, promise))
    return sorted(chains, key=lambda chain: -chain[1])[:_MOST_CHAINS]


def _neighbours(blobs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every pair (left, right) that could be neighbours in a row, and how unlike they are."""
    # Sorted by level strip and then by x, a blob's neighbours are a run in each of three strips.
    width_of_strip = blobs[:, 0].max() + 2 * _FARTHEST * _TALLEST
    keys = blobs[:, 1] // _STRIP * width_of_strip + blobs[:, 0]
    order = np.argsort(keys)
    x, y, width, height = blobs[order].T
    keys = keys[order]
    nearby = keys + width_of_strip * np.array([[-1], [0], [1]])
    first = np.searchsorted(keys, (nearby + 0.2 * height + 0.3 * width).ravel())
    counts = np.maximum(np.searchsorted(keys, (nearby + _FARTHEST * height).ravel()) - first, 0)
    left = np.repeat(np.arange(len(first)) % len(x), counts)
    right = np.arange(len(left)) + np.repeat(first - np.cumsum(counts) + counts, counts)
    near = np.abs(y[right] - y[left]) < 0.12 * height[left] + _STEEPEST * (x[right] - x[left])
    left, right = left[near], right[near]

    across = (x[right] - x[left]) / height[left]
    down = np.abs(y[right] - y[left]) / height[left]
    unlike = np.abs(np.log(height[right] / height[left]))
    apart = x[right] - x[left] > 0.36 * (width[left] + width[right])
    keep = (unlike < _UNLIKE) & apart
    cost = 0.5 * across + 1.2 * down + 3.5 * unlike
    return order[left[keep]], order[right[keep]], cost[keep]


def row_along(candidate: Candidate) -> Row:
    x, y, width, height = candidate.blobs.T
    first, second = np.nonzero(x[:, None] < x)
    slope = median((y[second] - y[first]) / (x[second] - x[first])) if len(x) > 1 else 0
    size, steps = median(height), np.sort(np.diff(x)) if len(x) > 1 else 1.25 * width
    # The commonest step is a pitch; the long ones cross a gap or a character that was missed.
    widest = max(1.6 * median(width), 0.6 * size)
    pitch = min(max(steps[(len(steps) - 1) // 2], 0.3 * size), widest)
    ends = np.array([x[0] - pitch / 2, x[-1] + pitch / 2])
    middles = median(y - slope * x) + slope * ends
    down = np.array([0, size])
    if abs(slope) > _TILTED:  # A turned character's upright box is taller than the character.
        down = np.array([-slope, 1]) * size / (1 + 0.25 * abs(slope))
    corners = np.column_stack([ends, middles])[[0, 1, 1, 0]] + np.outer(
        [-0.5, -0.5, 0.5, 0.5], down
    )
    if candidate.sideways:  # Transposing mirrors a picture, so the row's ends change places.
        corners = corners[[1, 0, 3, 2], ::-1]
    return Row.through(corners, PITCH * (ends[1] - ends[0]) / pitch, candidate.dark)
