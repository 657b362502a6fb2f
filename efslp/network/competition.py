"""Competing somas: the `cutwise` rule for noisy data with many patterns.

A soma's score is bias + w.(m - mean). For each pattern, t is the best soma of the right class and
v the best of any other. Each cut c_k, a 0/1 vector of width P_k, then asks for

    g_k = eta 2R P_k (1 - f(net_k of t - net_k of v)) / (|m - mean|^2 + 1)

with net_k = bias + w.(c_k - mean). The weights of t move by the sum of g_k (c_k - mean), its bias
by the sum of g_k, and those of v the other way. Memberships are rounded to a few levels, so that
the cuts need no sort: cut k is the inputs at level k or above.
"""

import numpy as np
from numpy import float32, ndarray

from efslp.errors import InputError
from efslp.network.kernel.compiling import compiled, entry_point
from efslp.network.kernel.soma import LINEAR, R, dot, f
from efslp.network.settings import RANGES, checked_number

# Patterns scored by one matrix product. Somas that move meanwhile are scored afresh.
BLOCK = 64
LANES = 4  # Separate sums for each level, so that one addition need not wait for the last.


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
) -> tuple[ndarray, ndarray]:
    """Learn uint8 `patterns` in order, changing the float32 `weights` and `bias` in place.

    `mean` is in memberships, and `rate` is one number or one a pattern. The bias belongs to
    centred inputs: for plain ones it is `bias - weights @ mean`. A soma's row of `tally` gains
    its summed error as t, its turns as t, its summed error as v and its turns as v. Without
    `closing_cut`, a pattern of zeros has no cut, and teaches nothing.

    Returns each pattern's error, the sum of P_k (1 - f), and whether it was classed rightly,
    both from just before it was learned.
    """
    n, n_somas = len(patterns), len(soma_class)
    if weights.shape != (n_somas, patterns.shape[1]) or (len(classes), len(bias)) != (n, n_somas):
        raise InputError("the patterns, classes, weights and bias do not fit one another")
    if len(np.unique(soma_class)) < 2 or not np.isin(classes, soma_class).all():
        raise InputError("competition needs two classes or more, each with a soma")
    checked_number("levels", levels, *RANGES["levels"])
    patterns, mean = np.ascontiguousarray(patterns, np.uint8), mean.astype(float32)
    classes, soma_class = classes.astype(np.int64), soma_class.astype(np.int64)
    rates = np.broadcast_to(rate, n).astype(float)
    tally = np.zeros((n_somas, 4)) if tally is None else tally
    errors, right = np.zeros(n), np.zeros(n, bool)
    somas = weights, bias, soma_class, mean, levels, closing_cut
    stale = np.empty(n_somas, bool)
    room = np.empty((LANES, 256), float32), np.empty_like(mean)
    for start in range(0, n, BLOCK):
        block = slice(start, start + BLOCK)
        centred = patterns[block] * float32(1 / levels)
        centred -= mean
        given = patterns[block], centred, centred @ weights.T, classes[block], rates[block]
        _learn_block(given, somas, (errors[block], right[block], tally), stale, room)
    return errors, right


@entry_point
def _learn_block(block: tuple, somas: tuple, record: tuple, stale: ndarray, room: tuple) -> None:
    patterns, centred, products, classes, rates = block
    weights, bias, soma_class = somas[:3]
    errors, right, tally = record
    for s in range(len(stale)):
        stale[s] = False
    for p in range(len(patterns)):
        m = centred[p]
        t, v, best_t, best_v = 0, 0, -np.inf, -np.inf
        for s in range(len(bias)):
            score = bias[s] + (dot(weights[s], m) if stale[s] else products[p, s])
            if soma_class[s] == classes[p]:
                if score > best_t:
                    t, best_t = s, score
            elif score > best_v:
                v, best_v = s, score
        error = _duel(patterns[p], somas, t, v, rates[p] / (dot(m, m) + 1), room)
        if error > 0:
            stale[t] = stale[v] = True
        errors[p], right[p] = error, best_t > best_v
        tally[t, 0] += error
        tally[t, 1] += 1
        tally[v, 2] += error
        tally[v, 3] += 1


@compiled
def _duel(pattern: ndarray, somas: tuple, t: int, v: int, eta: float, room: tuple) -> float:
    """Move t towards the pattern and v away, cut by cut. `eta` is already divided by the norm."""
    weights, bias, _, mean, levels, closing_cut = somas
    sums, steps = room
    w_t, w_v, top = weights[t], weights[v], 0
    for j in range(len(pattern)):
        top = max(top, pattern[j])
    if closing_cut:  # The levels above the pattern's highest hold no input: they are the empty cut.
        top = max(top, levels)
    for lane in range(LANES):
        for k in range(top + 1):
            sums[lane, k] = 0
    for j in range(len(pattern)):
        sums[j % LANES, pattern[j]] += w_t[j] - w_v[j]

    # From the smallest cut to the largest; g_k takes the place of level k's sum.
    g, lead, error = sums[0], bias[t] - bias[v] - dot(w_t, mean) + dot(w_v, mean), 0.0
    for k in range(top, 0, -1):
        for lane in range(LANES):
            lead += sums[lane, k]
        cut_error = (1 - f(lead, LINEAR)) / levels
        g[k] = eta * 2 * R * cut_error
        error += cut_error
    if error == 0 or eta == 0:
        return error

    g[0] = 0
    for k in range(1, top + 1):  # An input at level k is in cuts 1 to k.
        g[k] += g[k - 1]
    total = g[top]
    for j in range(len(pattern)):
        steps[j] = g[pattern[j]]
    for j in range(len(pattern)):
        step = steps[j] - total * mean[j]
        w_t[j] += step
        w_v[j] -= step
    bias[t] += total
    bias[v] -= total
    return error
