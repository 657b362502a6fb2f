"""The forward pass: a pattern's cuts, and a soma's response to them."""

import math
from typing import NamedTuple

import numpy as np
from numpy import float32, ndarray

from efslp.network.kernel.compiling import compiled, entry_point

CLASSIC, PAPER, CUTWISE = range(3)  # `conventional` is PAPER with its enhancements switched off.
STEP, SIGMOID, LINEAR = range(3)

R = 5.0  # The linear activation rises from 0 to 1 between -R and R.


class Somas(NamedTuple):
    """A network, one row a soma. Layer l has somas first[l] to first[l + 1] - 1."""

    weights: ndarray
    table: ndarray
    bias: ndarray
    first: ndarray
    rule: int
    activation: int


class Cuts(NamedTuple):
    """The pattern in hand. Cut k of a layer is the first sizes[k] inputs in `order`."""

    memberships: ndarray  # [layer, input]; the last row holds the network's outputs
    order: ndarray  # [layer, position]: the inputs, highest membership first
    sizes: ndarray  # [layer, cut]; cut 0 is the closing cut, which is empty
    widths: ndarray  # [layer, cut]: P
    n_cuts: ndarray  # [layer]
    crisp: ndarray  # [layer]: the pattern is its own only cut, so `order` is not needed
    nets: ndarray  # [soma, cut]


def empty_cuts(somas: Somas) -> Cuts:
    layers, (n_somas, n_inputs) = len(somas.first) - 1, somas.weights.shape
    room = max(n_inputs, n_somas) + 1
    return Cuts(
        memberships=np.zeros((layers + 1, room), float32),
        order=np.zeros((layers, room), np.uint32),
        sizes=np.zeros((layers, room), np.int64),
        widths=np.zeros((layers, room), float32),
        n_cuts=np.zeros(layers, np.int64),
        crisp=np.zeros(layers, bool),
        nets=np.zeros((n_somas, n_inputs + 1), float32),
    )


@compiled
def f(net: float, activation: int) -> float:
    if activation == LINEAR:
        return min(max(net / (2 * R) + 0.5, 0.0), 1.0)
    if activation == SIGMOID:
        return 1 / (1 + math.exp(-net))
    return 1.0 if net > 0 else 0.0


@compiled
def dot(a: ndarray, b: ndarray) -> float32:
    total = float32(0)
    for j in range(len(b)):
        total += a[j] * b[j]
    return total


@compiled
def sort_inputs(m: ndarray, order: ndarray) -> int:
    """Put the highest membership first, and count those above 0. NumPy's sort would allocate."""
    on = 0
    for j in range(len(m)):
        order[on if m[j] > 0 else len(m) - 1 - j + on] = j
        on += m[j] > 0
    gap = on
    while gap > 1:  # Shell's sort
        gap = gap // 3 + 1 if gap > 8 else 1
        for i in range(gap, on):
            j = order[i]
            while i >= gap and m[order[i - gap]] < m[j]:
                order[i] = order[i - gap]
                i -= gap
            order[i] = j
    return on


@compiled
def find_cuts(m: ndarray, cuts: Cuts, layer: int, rule: int) -> None:
    """P_k = m(k) - m(k-1) over the sorted memberships. Cuts of width 0 are left out."""
    order, sizes, widths = cuts.order[layer], cuts.sizes[layer], cuts.widths[layer]
    ones = zeros = 0
    for j in range(len(m)):
        ones += m[j] == 1
        zeros += m[j] == 0
    # A 0/1 pattern has one cut and needs no sort. The classic rule takes any pattern whole.
    cuts.crisp[layer] = rule == CLASSIC or (layer == 0 and ones > 0 and ones + zeros == len(m))
    if cuts.crisp[layer]:
        widths[0], widths[1], sizes[1], cuts.n_cuts[layer] = 0, 1, ones, 2
        return
    on = sort_inputs(m, order)
    widths[0] = 1 - m[order[0]] if rule == CUTWISE else 0
    k = 1
    for i in range(on):
        width = m[order[i]] - (m[order[i + 1]] if i + 1 < on else 0)
        if width > 0:
            sizes[k], widths[k] = i + 1, width
            k += 1
    cuts.n_cuts[layer] = k


@compiled
def respond(m: ndarray, somas: Somas, s: int, cuts: Cuts, layer: int) -> float:
    """net_k = bias + the weights of cut k + u[size of cut k];  O = sum of P_k f(net_k)."""
    w, order, sizes = somas.weights[s], cuts.order[layer], cuts.sizes[layer]
    output = weight_sum = 0.0
    for k in range(cuts.n_cuts[layer]):
        if k > 0 and cuts.crisp[layer]:
            weight_sum = dot(w, m)
        elif k > 0:
            for i in range(sizes[k - 1], sizes[k]):
                weight_sum += w[order[i]]
        cuts.nets[s, k] = somas.bias[s] + weight_sum + somas.table[s, sizes[k]]
        output += cuts.widths[layer, k] * f(cuts.nets[s, k], somas.activation)
    return min(output, 1.0)


@compiled
def forward(pattern: ndarray, somas: Somas, cuts: Cuts) -> None:
    """A layer's outputs are the next layer's memberships."""
    m = pattern
    for layer in range(len(somas.first) - 1):
        first, end = somas.first[layer], somas.first[layer + 1]
        find_cuts(m, cuts, layer, somas.rule)
        for s in range(first, end):
            cuts.memberships[layer + 1, s - first] = respond(m, somas, s, cuts, layer)
        m = cuts.memberships[layer + 1, : end - first]


@entry_point
def answer(patterns: ndarray, somas: Somas, cuts: Cuts, outputs: ndarray) -> None:
    """Fill `outputs` with the last layer's response to each pattern."""
    for p in range(len(patterns)):
        forward(patterns[p], somas, cuts)
        for s in range(outputs.shape[1]):
            outputs[p, s] = cuts.memberships[-1, s]
