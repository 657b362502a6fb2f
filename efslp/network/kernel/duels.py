"""The inner loop of competing somas. ../competition.py explains the method."""

from typing import NamedTuple

from numpy import float32, float64, inf, ndarray

from efslp.network.kernel.calling import ask
from efslp.network.kernel.compiling import compiled, inner
from efslp.network.kernel.forward import dot
from efslp.network.rules import Rule
from efslp.network.soma import LINEAR, Soma, f

LANES = 4  # Separate sums for each level, so that one addition need not wait for the last.
OWN_ERROR, OWN_TURNS, RIVAL_ERROR, RIVAL_TURNS = range(4)  # the columns of a tally


class Competitors(NamedTuple):
    weights: ndarray
    bias: ndarray  # for centred inputs
    soma_class: ndarray
    mean: ndarray
    levels: int
    closing_cut: bool


class Block(NamedTuple):
    """Some patterns, and what was found of each just before it was learned."""

    patterns: ndarray  # in levels
    centred: ndarray
    products: ndarray  # [pattern, soma]: centred . weights, as the weights were at the start
    classes: ndarray
    rates: ndarray
    blends: ndarray  # from 0, where each cut answers alone, to 1, where the whole pattern does
    errors: ndarray
    right: ndarray


class Buffers(NamedTuple):
    moved: ndarray  # [soma]: its column of `products` is out of date
    sums: ndarray  # [lane, level]
    widths: ndarray  # [cut]
    nets: ndarray  # [cut]
    g: ndarray  # [cut]
    steps: ndarray  # [input]


@compiled
def centre(patterns: ndarray, level_width: float32, mean: ndarray, centred: ndarray) -> None:
    """From levels to memberships less their mean. NumPy would need two passes."""
    for p in range(len(patterns)):
        for j in range(len(mean)):
            centred[p, j] = patterns[p, j] * level_width - mean[j]


@compiled
def learn_block(
    rule: Rule, block: Block, somas: Competitors, buffers: Buffers, tally: ndarray
) -> None:
    for p in range(len(block.patterns)):
        own, rival, lead = _best_pair(block, p, somas, buffers.moved)
        n_cuts, error = _leads(block.patterns[p], lead, block.blends[p], somas, own, rival, buffers)
        if error > 0 and block.rates[p] > 0:
            # The pair learns as one soma whose net is the lead of `own`, and whose target is 1.
            widths, nets = buffers.widths[:n_cuts], buffers.nets[:n_cuts]
            bias, eta = float64(somas.bias[own] - somas.bias[rival]), block.rates[p]
            norm = float64(dot(block.centred[p], block.centred[p])) + 1
            pair = Soma(widths, nets, bias, 1 - error, 1.0, error, eta, norm, LINEAR, True, False)
            bias_step = ask(rule, pair, buffers.g[:n_cuts])
            _move_apart(block.patterns[p], n_cuts, bias_step, somas, own, rival, buffers)
        block.errors[p], block.right[p] = error, lead > 0
        tally[own, OWN_ERROR] += error
        tally[own, OWN_TURNS] += 1
        tally[rival, RIVAL_ERROR] += error
        tally[rival, RIVAL_TURNS] += 1


@compiled
def _best_pair(block: Block, p: int, somas: Competitors, moved: ndarray) -> tuple[int, int, float]:
    """The best soma of the right class, the best of any other, and the first one's lead."""
    own, rival, own_score, rival_score = 0, 0, -inf, -inf
    for s in range(len(somas.bias)):
        product = dot(somas.weights[s], block.centred[p]) if moved[s] else block.products[p, s]
        score = somas.bias[s] + product
        if somas.soma_class[s] == block.classes[p]:
            if score > own_score:
                own, own_score = s, score
        elif score > rival_score:
            rival, rival_score = s, score
    return own, rival, own_score - rival_score


@compiled
def _leads(
    pattern: ndarray,
    whole_lead: float,
    blend: float,
    somas: Competitors,
    own: int,
    rival: int,
    buffers: Buffers,
) -> tuple[int, float]:
    """Fill the nets with the lead of `own` on each cut. Returns how many, and their error."""
    # With a closing cut, the levels above the pattern's highest are the empty cut.
    n_cuts, nets, error = somas.levels * somas.closing_cut, buffers.nets, 0.0
    for j in range(0 if somas.closing_cut else len(pattern)):
        n_cuts = max(n_cuts, pattern[j])
    if blend < 1:
        _leads_of_cuts(pattern, somas, own, rival, buffers.sums, nets[:n_cuts])
    for k in range(n_cuts):
        nets[k] = whole_lead if blend == 1 else nets[k] + blend * (whole_lead - nets[k])
        error += (1 - f(nets[k], LINEAR)) / somas.levels
    return n_cuts, error


@inner
def _leads_of_cuts(
    pattern: ndarray, somas: Competitors, own: int, rival: int, sums: ndarray, leads: ndarray
) -> None:
    w_own, w_rival = somas.weights[own], somas.weights[rival]
    for lane in range(LANES):
        for level in range(len(leads) + 1):
            sums[lane, level] = 0
    for j in range(len(pattern)):
        sums[j % LANES, pattern[j]] += w_own[j] - w_rival[j]
    lead = somas.bias[own] - somas.bias[rival] - dot(w_own, somas.mean) + dot(w_rival, somas.mean)
    for level in range(len(leads), 0, -1):
        for lane in range(LANES):
            lead += sums[lane, level]
        leads[level - 1] = lead


@compiled
def _move_apart(
    pattern: ndarray,
    n_cuts: int,
    bias_step: float,
    somas: Competitors,
    own: int,
    rival: int,
    buffers: Buffers,
) -> None:
    step_at, steps = buffers.sums[0], buffers.steps
    step_at[0] = 0
    for k in range(n_cuts):  # An input at level n is in the first n cuts.
        step_at[k + 1] = step_at[k] + buffers.g[k]
    for j in range(len(pattern)):
        steps[j] = step_at[pattern[j]]
    total, w_own, w_rival = step_at[n_cuts], somas.weights[own], somas.weights[rival]
    for j in range(len(pattern)):
        step = steps[j] - total * somas.mean[j]
        w_own[j] += step
        w_rival[j] -= step
    somas.bias[own] += bias_step
    somas.bias[rival] -= bias_step
    buffers.moved[own] = buffers.moved[rival] = True
