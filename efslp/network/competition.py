"""Competing somas: the `cutwise` rule for noisy data with many patterns.

A soma's score is bias + w.(m - mean). For each pattern, the best soma of the right class meets the
best of any other. The pair learns as one soma whose target is 1, and whose net on a cut is the lead
of the first over the second. The rule's step is added to the first and taken from the second.

Memberships are rounded to a few levels, so that the cuts need no sort: cut k is the inputs at level
k or above.
"""

import numpy as np
from numpy import float32, ndarray

from efslp.errors import InputError
from efslp.network import rules
from efslp.network.kernel.calling import run_loop
from efslp.network.kernel.duels import LANES, Block, Buffers, Competitors, centre, learn_block
from efslp.network.settings import RANGES, checked_number

# Patterns scored by one matrix product. Somas that move meanwhile are scored afresh.
BLOCK = 64
_STILL_BLOCK = 256  # where the rate is 0, and nothing moves
_MOST_LEVELS = 256


def to_levels(memberships: ndarray, levels: int) -> ndarray:
    """Round memberships in [0, 1] to uint8 levels from 0 to `levels`."""
    rounded = np.empty(memberships.shape, np.uint8)
    rows = 1 + 2**16 // memberships.shape[1]  # A piece that stays in the processor's cache.
    for start in range(0, len(rounded), rows):
        rounded[start : start + rows] = memberships[start : start + rows] * levels + 0.5
    return rounded


def compete(
    patterns: ndarray,
    classes: ndarray,
    soma_class: ndarray,
    weights: ndarray,
    bias: ndarray,
    mean: ndarray,
    rate: float | ndarray,
    levels: int,
    tally: ndarray | None = None,
    closing_cut: bool = False,
    blend: float | ndarray = 0.0,
) -> tuple[ndarray, ndarray]:
    """Learn uint8 `patterns` in order, changing the float32 `weights` and `bias` in place.

    `mean` is in memberships. The bias belongs to centred inputs: for plain ones it is
    `bias - weights @ mean`. A soma's row of `tally` gains its summed error and its turns for its
    own class, then those as a rival. Without `closing_cut`, a pattern of zeros teaches nothing.
    `blend` moves each cut's net toward the whole pattern's. It and `rate` may differ by pattern.

    Returns each pattern's error, the sum of P_k (1 - f), and whether it was classed rightly,
    both from just before it was learned.
    """
    n, n_somas = len(patterns), len(soma_class)
    if weights.shape != (n_somas, patterns.shape[1]) or (len(classes), len(bias)) != (n, n_somas):
        raise InputError("the patterns, classes, weights and bias do not fit one another")
    if np.ptp(soma_class) == 0 or not np.isin(classes, soma_class).all():
        raise InputError("competition needs two classes or more, each with a soma")
    checked_number("levels", levels, *RANGES["levels"])
    patterns, mean = np.ascontiguousarray(patterns, np.uint8), mean.astype(float32)
    somas = Competitors(weights, bias, soma_class.astype(np.int64), mean, levels, closing_cut)
    buffers = Buffers(
        moved=np.empty(n_somas, bool),
        sums=np.empty((LANES, _MOST_LEVELS), float32),
        widths=np.full(_MOST_LEVELS, 1 / levels, float32),
        nets=np.empty(_MOST_LEVELS, float32),
        g=np.empty(_MOST_LEVELS, float32),
        steps=np.empty_like(mean),
    )
    tally = np.zeros((n_somas, 4)) if tally is None else tally
    errors, right = np.zeros(n), np.zeros(n, bool)
    columns = classes.astype(np.int64), np.full(n, rate, float), np.full(n, blend, float)
    size = BLOCK if np.any(rate) else _STILL_BLOCK
    for start in range(0, n, size):
        part = slice(start, start + size)
        centred = np.empty(patterns[part].shape, float32)
        centre(patterns[part], float32(1 / levels), mean, centred)
        rest = (column[part] for column in (*columns, errors, right))
        block = Block(patterns[part], centred, centred @ weights.T, *rest)
        buffers.moved[:] = False
        run_loop(learn_block, rules.cutwise, block, somas, buffers, tally)
    return errors, right
