"""Find rows that may be text: chains of like blobs, at every size and in both polarities."""

from dataclasses import dataclass

import cv2
import numpy as np

from efslp.imaging.oriented import PITCH
from efslp.plates.rows import Row

# Each level of the pyramid is searched for characters of these heights.
_LOWEST, _TALLEST = 8, 44
_NEIGHBOURHOOD = (21, 21)
# Ink is darker than its neighbourhood's mean by so many times the mean deviation there.
_THRESHOLDS = (0.25, 0.9)
_FAINTEST = 2
_MOST_CHAINS = 40


@dataclass(frozen=True)
class Candidate:
    row: Row
    promise: float  # how much the chain looks like text, before any of it is read


def find_rows(grey: np.ndarray, scale: float) -> list[Candidate]:
    """Search one level of a pyramid, whose pixels are `scale` pixels of the picture."""
    mean = cv2.blur(grey, _NEIGHBOURHOOD)
    deviation = cv2.blur(cv2.absdiff(grey, mean), _NEIGHBOURHOOD)
    bars = [cv2.convertScaleAbs(deviation, alpha=share, beta=_FAINTEST) for share in _THRESHOLDS]
    found = []
    for dark, depth in ((True, cv2.subtract(mean, grey)), (False, cv2.subtract(grey, mean))):
        blobs = np.concatenate([_blobs(cv2.compare(depth, bar, cv2.CMP_GE)) for bar in bars])
        contrast = deviation[blobs[:, 1].astype(int), blobs[:, 0].astype(int)]
        for chain, promise in _chains(blobs, contrast):
            found.append(Candidate(_row_along(blobs[chain] * scale, dark), promise))
    return found


def _blobs(ink: np.ndarray) -> np.ndarray:
    """Centre x, centre y, width and height of each patch of ink that is shaped like a character."""
    x, y, width, height, area = cv2.connectedComponentsWithStats(ink, connectivity=4)[2][1:].T
    fits = (height >= _LOWEST) & (height <= _TALLEST) & (width >= 2) & (width <= 1.4 * height)
    fits &= area >= 0.2 * width * height
    return np.column_stack([x + width / 2, y + height / 2, width, height])[fits]


def _chains(blobs: np.ndarray, contrast: np.ndarray) -> list[tuple[list[int], float]]:
    """Link each blob to its likeliest neighbour on the right, and follow the straight runs."""
    left, right, cost = _neighbours(blobs)
    best_last = np.argsort(-cost)
    following = dict(zip(left[best_last].tolist(), right[best_last].tolist(), strict=True))
    costs = dict(zip(left[best_last].tolist(), cost[best_last].tolist(), strict=True))
    x, y, width, height = blobs.T.tolist()
    # Thin bars, as in a fence, and faint blobs count for little.
    worth = (np.minimum(2.8 * blobs[:, 2] / blobs[:, 3], 1) * np.log1p(contrast / 2) / 3).tolist()

    chains, seen = [], set()
    for start in sorted(following, key=x.__getitem__):
        if start in seen:
            continue
        chain, promise = [start], worth[start]
        while (last := chain[-1]) in following and len(chain) < 16:
            step = following[last]
            if len(chain) > 1:
                slope = (y[last] - y[start]) / (x[last] - x[start])
                if abs(y[last] + slope * (x[step] - x[last]) - y[step]) > 0.2 * height[last]:
                    break
            promise += worth[step] * max(1 - costs[last] / 2, 0.2) * (len(chain) < 8)
            chain.append(step)
        if len(chain) >= 3:
            seen.update(chain[:-1])
            chains.append((chain, promise))
    return sorted(chains, key=lambda chain: -chain[1])[:_MOST_CHAINS]


def _neighbours(blobs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every pair (left, right) that could be neighbours in a row, and how unlike they are."""
    order = np.argsort(blobs[:, 0])
    x, y, width, height = blobs[order].T
    first = np.searchsorted(x, x + 0.2 * height + 0.3 * width)
    counts = np.maximum(np.searchsorted(x, x + 2.3 * height) - first, 0)
    left = np.repeat(np.arange(len(x)), counts)
    right = np.arange(len(left)) + np.repeat(first - np.cumsum(counts) + counts, counts)
    near = np.abs(y[right] - y[left]) < 0.12 * height[left] + 0.45 * (x[right] - x[left])
    left, right = left[near], right[near]

    across = (x[right] - x[left]) / height[left]
    down = np.abs(y[right] - y[left]) / height[left]
    unlike = np.abs(np.log(height[right] / height[left]))
    apart = x[right] - x[left] > 0.36 * (width[left] + width[right])
    keep = (unlike < 0.25) & apart
    cost = 0.5 * across + 1.2 * down + 3.5 * unlike
    return order[left[keep]], order[right[keep]], cost[keep]


def _row_along(blobs: np.ndarray, dark: bool) -> Row:
    x, y, width, height = blobs.T
    first, second = np.triu_indices(len(x), 1)
    slope = _median((y[second] - y[first]) / (x[second] - x[first]))
    size, steps = _median(height), np.sort(np.diff(x))
    # The commonest step is a pitch; the long ones cross a gap or a character that was missed.
    pitch = np.clip(steps[(len(steps) - 1) // 2], 0.3 * size, max(1.6 * _median(width), 0.6 * size))
    ends = np.array([x[0] - pitch / 2, x[-1] + pitch / 2])
    middles = _median(y - slope * x) + slope * ends
    corners = np.column_stack([ends[[0, 1, 1, 0]], middles[[0, 1, 1, 0]]])
    corners[:, 1] += size / 2 * np.array([-1, -1, 1, 1])
    return Row.through(corners, PITCH * (ends[1] - ends[0]) / pitch, dark)


def _median(values: np.ndarray) -> float:
    """For a handful of values, many times faster than NumPy's."""
    return float(np.sort(values)[len(values) // 2])
