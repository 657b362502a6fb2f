"""The forward pass: every soma's response to a pattern's cuts, layer by layer."""

from typing import NamedTuple

from numpy import float32, inf, ndarray

from efslp.network.kernel.compiling import compiled, inner
from efslp.network.kernel.cuts import Cuts, empty_cuts, find_cuts
from efslp.network.soma import STEP, net_of_cut, output


class Stack(NamedTuple):
    """A network as the loops take it: one row a soma. Layer l starts at soma first[l]."""

    weights: ndarray
    table: ndarray
    bias: ndarray
    first: ndarray
    has_table: bool  # and with it, a closing cut
    activation: int
    net_breaks_ties: bool


def cuts_for(stack: Stack) -> Cuts:
    return empty_cuts(len(stack.first) - 1, *stack.weights.shape)


@inner
def dot(a: ndarray, b: ndarray) -> float32:
    total = float32(0)
    for j in range(len(b)):
        total += a[j] * b[j]
    return total


@inner
def _respond(m: ndarray, stack: Stack, s: int, cuts: Cuts, layer: int) -> float:
    """From the smallest cut up, each holds the weights of the one before it and some more."""
    w, order, sizes = stack.weights[s], cuts.order[layer], cuts.sizes[layer]
    n_cuts, sum_of_weights = cuts.n_cuts[layer], 0.0
    for k in range(n_cuts - 1, -1, -1):
        if cuts.whole[layer]:
            sum_of_weights = float(dot(w, m))
        else:
            for i in range(sizes[k + 1], sizes[k]):
                sum_of_weights += w[order[i]]
        cuts.nets[s, k] = net_of_cut(stack.bias[s], sum_of_weights, stack.table[s, sizes[k]])
    return output(cuts.widths[layer, :n_cuts], cuts.nets[s, :n_cuts], stack.activation)


@compiled
def forward(pattern: ndarray, stack: Stack, cuts: Cuts) -> None:
    """A layer's outputs are the next layer's memberships."""
    m = pattern
    for layer in range(len(stack.first) - 1):
        first, end = stack.first[layer], stack.first[layer + 1]
        find_cuts(m, cuts, layer, stack.activation == STEP, stack.has_table)
        for s in range(first, end):
            cuts.memberships[layer + 1, s - first] = _respond(m, stack, s, cuts, layer)
        m = cuts.memberships[layer + 1, : end - first]


@inner
def winner(stack: Stack, cuts: Cuts) -> int:
    """After `forward`, the output soma that answers most.

    Several are often clipped to the same 0 or 1, and then the largest net decides.
    """
    first, widths = stack.first[-2], cuts.widths[-1, : cuts.n_cuts[-1]]
    best, best_output, best_net = 0, -inf, -inf
    for s in range(stack.first[-1] - first):
        soma_output, net = cuts.memberships[-1, s], dot(cuts.nets[first + s], widths)
        wins_tie = stack.net_breaks_ties and soma_output == best_output and net > best_net
        if soma_output > best_output or wins_tie:
            best, best_output, best_net = s, soma_output, float(net)
    return best


@compiled
def answer(patterns: ndarray, stack: Stack, cuts: Cuts, outputs: ndarray, winners: ndarray) -> None:
    """Fill `outputs` with the last layer's responses, and `winners` with its best somas."""
    for p in range(len(patterns)):
        forward(patterns[p], stack, cuts)
        winners[p] = winner(stack, cuts)
        for s in range(outputs.shape[1]):
            outputs[p, s] = cuts.memberships[-1, s]
