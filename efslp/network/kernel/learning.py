"""Learn one pattern: answer, apply the rule, and move the weights."""

from typing import NamedTuple

from numpy import float32, ndarray

from efslp.network.kernel.compiling import compiled
from efslp.network.kernel.rules import (
    S,
    classic_rule,
    cutwise_rule,
    layered_rule,
    paper_rule,
    pass_back,
)
from efslp.network.kernel.soma import CLASSIC, CUTWISE, PAPER, Cuts, Somas, dot, forward

DIVERGED_WEIGHT = 1e6


class Learning(NamedTuple):
    """The settings of a run, and what it carries from one pattern to the next."""

    rates: ndarray  # [soma]: eta
    momenta: ndarray  # [soma]: alpha
    last_weights: ndarray  # the last changes, for momentum
    last_table: ndarray
    last_bias: ndarray
    errors: ndarray  # [soma]: E
    g: ndarray  # [cut]: what each cut asks of its weights
    steps: ndarray  # [input]
    learns_bias: bool
    dynamic_rates: bool
    anneal_over: int  # patterns, or 0 for a steady rate
    split_criteria: bool
    activation_criterion: float
    inactivation_criterion: float


@compiled
def move(values: ndarray, last: ndarray, steps: ndarray, alpha: float32) -> bool:
    """change = step + alpha * last change. Clears `steps`; returns whether a value ran away."""
    ran_away = False
    for j in range(len(steps)):
        change = steps[j] + alpha * last[j]
        # Left to fade, a change would reach the subnormal numbers, on which processors crawl.
        last[j] = change if abs(change) > float32(1e-20) else float32(0)
        values[j] += change
        steps[j] = 0
        ran_away |= abs(values[j]) > float32(DIVERGED_WEIGHT)
    return ran_away


@compiled
def update(
    m: ndarray, bias_step: float, somas: Somas, s: int, cuts: Cuts, layer: int, run: Learning
) -> bool:
    """Step of w_j = sum of g_k over the cuts that hold j;  step of u[size of cut k] = s g_k."""
    g, steps, sizes, alpha = run.g, run.steps, cuts.sizes[layer], run.momenta[s]
    if cuts.crisp[layer]:
        only_g = g[1]
        for j in range(len(m)):
            steps[j] = only_g * m[j]
    else:
        total = 0.0
        for k in range(cuts.n_cuts[layer] - 1, 0, -1):
            total += g[k]
            for i in range(sizes[k - 1], sizes[k]):
                steps[cuts.order[layer, i]] = total
    ran_away = move(somas.weights[s], run.last_weights[s], steps[: len(m)], alpha)
    if somas.rule == CUTWISE:
        for k in range(cuts.n_cuts[layer]):
            steps[sizes[k]] += S * g[k]
        ran_away |= move(somas.table[s], run.last_table[s], steps[: len(m) + 1], alpha)
    if run.learns_bias:
        steps[0] = bias_step
        ran_away |= move(somas.bias[s:], run.last_bias[s:], steps[:1], alpha)
    return ran_away


@compiled
def learn(
    pattern: ndarray, targets: ndarray, somas: Somas, cuts: Cuts, run: Learning, cooling: float
) -> bool:
    """Show one pattern, and update every soma from the last layer back."""
    forward(pattern, somas, cuts)
    outputs, first, top = cuts.memberships[-1], somas.first, len(somas.first) - 2
    for s in range(first[-1]):
        run.errors[s] = 0 if s < first[top] else targets[s - first[top]] - outputs[s - first[top]]
    ran_away = False
    for layer in range(top, -1, -1):
        m = cuts.memberships[layer, : first[layer] - first[layer - 1]] if layer else pattern
        g, widths, norm = run.g[: cuts.n_cuts[layer]], cuts.widths[layer], dot(m, m) + 1 + S
        for s in range(first[layer], first[layer + 1]):
            eta, error, nets = cooling * run.rates[s], run.errors[s], cuts.nets[s]
            if layer > 0:
                errors_below = run.errors[first[layer - 1] : first[layer]]
                pass_back(error, somas, s, cuts.order[layer], errors_below)
            if somas.rule == CLASSIC:
                bias_step = classic_rule(g, eta, error)
            elif somas.rule == PAPER:
                bias_step = paper_rule(g, eta, error, widths, nets, somas.bias[s], somas.activation)
            elif top == 0:
                bias_step = cutwise_rule(g, eta, targets[s], widths, nets, norm, somas.activation)
            else:
                bias_step = layered_rule(g, eta, error, widths, nets, norm, layer < top)
            ran_away |= update(m, bias_step, somas, s, cuts, layer, run)
    return ran_away
