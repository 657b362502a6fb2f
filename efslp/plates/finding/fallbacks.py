"""Last resorts, for text that was not found as a chain of blobs, or not read as one."""

from dataclasses import replace

import numpy as np

from efslp.plates.finding.chains import FLAT, SQUARE, Candidate, Level, find_blobs, find_chains
from efslp.plates.reading.rows import median

_MOST_SECOND_LOOKS = 4
_LONE_LOOKED_AT, _LONE_KEPT = 40, 3  # for each level and polarity
_LONE_LOWEST, _LONE_DEPTH = 10, 8
_CLEAN = 0.25  # how much the ground around a lone character may vary, beside the character itself


def second_looks(chains: list[Candidate]) -> list[Candidate]:
    """The first few chains again, in case they were the plate's but were misjudged."""
    found = []
    for chain in chains[:_MOST_SECOND_LOOKS]:
        # The diagonals of 2s and 7s can pass for leaning strokes.
        found.append(replace(chain, may_lean=False))
        # Where characters run into their frame, only the gaps between them make a chain.
        found.append(replace(chain, dark=not chain.dark))
        # Blobs too close for characters may be their halves, as in a stencil.
        if len(chain.blobs) > 4 and median(np.diff(chain.blobs[:, 0])) < 0.45 * chain.middle[2]:
            found.append(replace(chain, blobs=chain.blobs[::2]))
    return found


def sideways_chains(levels: list[Level], faintest: int) -> list[Candidate]:
    """Chains that run down the picture, as in a photo that is turned by a quarter."""
    return [
        replace(chain, sideways=True)
        for grey, scale in levels
        for chain in find_chains(np.ascontiguousarray(grey.T), scale, [FLAT], faintest)
    ]


def lone_blobs(levels: list[Level]) -> list[Candidate]:
    """Blobs on a clean ground. A plate of one or two characters makes no chain."""
    found = []
    for grey, scale in levels:
        for dark, blobs, worth in find_blobs(grey, [SQUARE], _LONE_DEPTH):
            best = np.argsort(-worth * (blobs[:, 3] >= _LONE_LOWEST))[:_LONE_LOOKED_AT]
            clean = [i for i in best if _is_on_clean_ground(grey, *blobs[i])][:_LONE_KEPT]
            found += [Candidate(blobs[[i]] * scale, dark, worth[i], may_lean=False) for i in clean]
    return found


def _is_on_clean_ground(grey: np.ndarray, x: float, y: float, width: float, height: float) -> bool:
    left, top = int(x - width / 2) - 2, int(y - height / 2) - 2
    box = grey[max(top, 0) : top + int(height) + 4, max(left, 0) : left + int(width) + 4]
    around = np.concatenate([box[0], box[-1], box[:, 0], box[:, -1]])
    return height >= _LONE_LOWEST and around.std() < _CLEAN * box.std()
