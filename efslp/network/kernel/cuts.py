"""Sort a pattern into its cuts, in buffers that are made once."""

from typing import NamedTuple

import numpy as np
from numpy import float32, ndarray

from efslp.network.kernel.compiling import inner


class Cuts(NamedTuple):
    """The pattern in hand. Cut k of a layer is the first sizes[k] inputs in `order`."""

    memberships: ndarray  # [layer, input]; the last row holds the network's outputs
    order: ndarray  # [layer, position]: the inputs, highest membership first
    sizes: ndarray  # [layer, cut], largest first, with a 0 after the last
    widths: ndarray  # [layer, cut]: P
    n_cuts: ndarray  # [layer]
    whole: ndarray  # [layer]: the pattern is its own only cut, so `order` is not needed
    nets: ndarray  # [soma, cut]


def empty_cuts(n_layers: int, n_somas: int, n_inputs: int) -> Cuts:
    shape = n_layers, max(n_inputs, n_somas) + 2
    return Cuts(
        memberships=np.zeros((n_layers + 1, shape[1]), float32),
        order=np.zeros(shape, np.uint32),
        sizes=np.zeros(shape, np.int64),
        widths=np.zeros(shape, float32),
        n_cuts=np.zeros(n_layers, np.int64),
        whole=np.zeros(n_layers, bool),
        nets=np.zeros((n_somas, n_inputs + 1), float32),
    )


@inner
def find_cuts(m: ndarray, cuts: Cuts, layer: int, keep_whole: bool, closing_cut: bool) -> None:
    """P_k = m(k) - m(k-1) over the sorted memberships. Cuts of width 0 are left out."""
    order, sizes, widths = cuts.order[layer], cuts.sizes[layer], cuts.widths[layer]
    ones = zeros = 0
    for j in range(len(m)):
        ones += m[j] == 1
        zeros += m[j] == 0
    # A 0/1 pattern has one cut and needs no sort.
    cuts.whole[layer] = keep_whole or (layer == 0 and ones > 0 and ones + zeros == len(m))
    if cuts.whole[layer]:
        widths[0], sizes[0], cuts.n_cuts[layer] = 1, ones, 1
        return
    k, below = 0, float32(0)
    for size in range(_sort_inputs(m, order), 0, -1):
        height = m[order[size - 1]]
        if height > below:
            sizes[k], widths[k] = size, height - below
            k, below = k + 1, height
    if closing_cut and below < 1:
        sizes[k], widths[k] = 0, 1 - below
        k += 1
    sizes[k], cuts.n_cuts[layer] = 0, k


@inner
def _sort_inputs(m: ndarray, order: ndarray) -> int:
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
