"""Learn one pattern: answer, ask the rule, and move the weights."""

from typing import NamedTuple

from numpy import float32, float64, ndarray

from efslp.network.kernel.calling import ask
from efslp.network.kernel.compiling import compiled, inner
from efslp.network.kernel.cuts import Cuts
from efslp.network.kernel.forward import Stack, dot, forward
from efslp.network.rates import annealed
from efslp.network.rules import Rule, S
from efslp.network.settings import DIVERGED_WEIGHT
from efslp.network.soma import Soma, f, net_of_cut


class Learning(NamedTuple):
    """The settings of a run, and what it carries from one pattern to the next."""

    rates: ndarray  # [soma]: eta, before annealing
    momenta: ndarray  # [soma]: alpha
    last_weights: ndarray  # the last changes, for momentum
    last_table: ndarray
    last_bias: ndarray
    errors: ndarray  # [soma]: E
    g: ndarray  # [cut]: what each cut asks of its weights
    steps: ndarray  # [input]
    learns_bias: bool
    uses_slope: bool


@inner
def learn(
    rule: Rule,
    pattern: ndarray,
    targets: ndarray,
    stack: Stack,
    cuts: Cuts,
    run: Learning,
    progress: float,
) -> bool:
    """Update every soma, from the last layer back. Returns whether a weight ran away."""
    forward(pattern, stack, cuts)
    first, top, ran_away = stack.first, len(stack.first) - 2, False
    for s in range(first[top]):
        run.errors[s] = 0
    for layer in range(top, -1, -1):
        m = cuts.memberships[layer, : first[layer] - first[layer - 1]] if layer else pattern
        n_cuts, norm, hidden = cuts.n_cuts[layer], _norm(m), layer < top
        for s in range(first[layer], first[layer + 1]):
            output = cuts.memberships[layer + 1, s - first[layer]]
            target = 0.0 if hidden else float64(targets[s - first[layer]])
            if not hidden:
                run.errors[s] = target - output
            if layer > 0:
                _pass_back(stack, s, cuts, layer, run.errors)
            soma = Soma(
                cuts.widths[layer, :n_cuts],
                cuts.nets[s, :n_cuts],
                float64(stack.bias[s]),
                float64(output),
                target,
                float64(run.errors[s]),
                annealed(float64(run.rates[s]), progress),
                norm,
                stack.activation,
                run.uses_slope,
                hidden,
            )
            bias_step = ask(rule, soma, run.g[:n_cuts])
            ran_away |= _update(m, bias_step, stack, s, cuts, layer, run)
    return ran_away


@compiled
def _norm(m: ndarray) -> float:
    """The squared length of all that a cut moves: the weights, the bias and the count table."""
    return float64(dot(m, m)) + 1 + S


@compiled
def _pass_back(stack: Stack, s: int, cuts: Cuts, layer: int, errors: ndarray) -> None:
    """Add E dO/dm_j to each input's error. dO/dm_j = f(smallest cut with j) - f(it without j)."""
    below, order, bias = stack.first[layer - 1], cuts.order[layer], stack.bias[s]
    sum_of_weights = 0.0
    without = f(net_of_cut(bias, sum_of_weights, stack.table[s, 0]), stack.activation)
    for i in range(stack.first[layer] - below):
        sum_of_weights += stack.weights[s, order[i]]
        within = f(net_of_cut(bias, sum_of_weights, stack.table[s, i + 1]), stack.activation)
        errors[below + int(order[i])] += errors[s] * (within - without)
        without = within


@compiled
def _update(
    m: ndarray, bias_step: float, stack: Stack, s: int, cuts: Cuts, layer: int, run: Learning
) -> bool:
    """Step of w_j = sum of g_k over the cuts that hold j;  step of u[size of cut k] = S g_k."""
    g, steps, sizes, alpha = run.g, run.steps, cuts.sizes[layer], run.momenta[s]
    if cuts.whole[layer]:
        only_g = g[0]
        for j in range(len(m)):
            steps[j] = only_g * m[j]
    else:
        total = 0.0
        for k in range(cuts.n_cuts[layer]):
            total += g[k]
            for i in range(sizes[k + 1], sizes[k]):
                steps[cuts.order[layer, i]] = total
    ran_away = _move(stack.weights[s], run.last_weights[s], steps[: len(m)], alpha)
    if stack.has_table:
        for k in range(cuts.n_cuts[layer]):
            steps[sizes[k]] += S * g[k]
        ran_away |= _move(stack.table[s], run.last_table[s], steps[: len(m) + 1], alpha)
    if run.learns_bias:
        steps[0] = bias_step
        ran_away |= _move(stack.bias[s:], run.last_bias[s:], steps[:1], alpha)
    return ran_away


@inner
def _move(values: ndarray, last: ndarray, steps: ndarray, alpha: float32) -> bool:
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
