"""The soma, its four learning rules and the training loop, compiled by Numba.

They share a file because Numba recompiles a loop only when the loop's own file changes: edit a
rule here, and the next run uses it. The symbols are those of docs/algorithm.md.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy import float32, ndarray

from efslp.network.compiling import compiled, entry_point

CLASSIC, PAPER, CUTWISE = range(3)  # `conventional` is PAPER with its enhancements switched off.
STEP, SIGMOID, LINEAR = range(3)
RUNNING, CONVERGED, DIVERGED = range(3)

R = 5.0  # The linear activation rises from 0 to 1 between -R and R.
S = 8.0  # How much faster than a weight the count table learns.
HIGHEST_DYNAMIC_RATE, HIGHEST_DYNAMIC_MOMENTUM = 1.0, 0.9
DIVERGED_WEIGHT = 1e6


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


# The forward pass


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


# The rules. Each fills g, and returns the step of the bias.


@compiled
def classic_rule(g: ndarray, eta: float, error: float) -> float:
    """Rosenblatt's: step of w_j = eta E m_j;  step of the bias = eta E."""
    g[0], g[1] = 0, eta * error
    return eta * error


@compiled
def paper_rule(
    g: ndarray, eta: float, error: float, widths: ndarray, nets: ndarray, bias: float, shape: int
) -> float:
    """g_k = eta E P_k f(net_k);  step of the bias = eta E f(bias)."""
    for k in range(len(g)):
        g[k] = eta * error * widths[k] * f(nets[k], shape)
    return eta * error * f(bias, shape)


@compiled
def cutwise_rule(
    g: ndarray, eta: float, target: float, widths: ndarray, nets: ndarray, norm: float, shape: int
) -> float:
    """g_k = eta 2R P_k (T - f(net_k)) / (|m|^2 + 1 + s);  step of the bias = sum of g_k."""
    total = 0.0
    for k in range(len(g)):
        g[k] = eta * 2 * R * widths[k] * (target - f(nets[k], shape)) / norm
        total += g[k]
    return total


@compiled
def layered_rule(
    g: ndarray, eta: float, error: float, widths: ndarray, nets: ndarray, norm: float, hidden: bool
) -> float:
    """`cutwise` with hidden layers: every cut uses its soma's whole error in place of its own.

    A hidden soma's cut stands still where it is saturated and would be pushed further out.
    """
    total = 0.0
    for k in range(len(g)):
        stuck = hidden and (nets[k] >= R if error > 0 else nets[k] <= -R)
        g[k] = 0 if stuck else eta * 2 * R * widths[k] * error / norm
        total += g[k]
    return total


@compiled
def pass_back(error: float, somas: Somas, s: int, order: ndarray, errors_below: ndarray) -> None:
    """Add E dO/dm_j to each input's error. dO/dm_j = f(smallest cut with j) - f(it without j)."""
    net = somas.bias[s]
    without = f(net + somas.table[s, 0], somas.activation)
    for i in range(len(errors_below)):
        net += somas.weights[s, order[i]]
        within = f(net + somas.table[s, i + 1], somas.activation)
        errors_below[order[i]] += error * (within - without)
        without = within


# The update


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


# The loop


@compiled
def judge(
    patterns: ndarray, targets: ndarray, somas: Somas, cuts: Cuts, tally: ndarray, criterion: float
) -> tuple[int, int]:
    """Measure with the weights held still. Returns how many patterns are right, and how many
    outputs are activated: of target 1 and within the criterion.

    A soma's row of `tally` is its largest |E| at target 1, its sum of E^2 at target 0, and its
    sum of E^2 over all patterns.
    """
    for s in range(len(tally)):
        tally[s, 0] = tally[s, 1] = tally[s, 2] = 0
    right = activated = 0
    for p in range(len(patterns)):
        forward(patterns[p], somas, cuts)
        outputs, winner = cuts.memberships[-1, : len(tally)], 0
        for s in range(len(outputs)):
            error = targets[p, s] - outputs[s]
            if targets[p, s]:
                tally[s, 0] = max(tally[s, 0], error)
                activated += error <= criterion
            else:
                tally[s, 1] += error * error
            tally[s, 2] += error * error
            if outputs[s] > outputs[winner]:
                winner = s
        right += targets[p, winner] == (len(outputs) > 1 or outputs[0] > 0.5)
    return right, activated


@compiled
def raise_rates(run: Learning, tally: ndarray, n_patterns: int) -> None:
    """The paper's dynamic rates: each soma's eta and alpha rise by its mean E^2."""
    for s in range(len(tally)):
        rise, eta, alpha = tally[s, 2] / n_patterns, run.rates[s], run.momenta[s]
        run.rates[s] = max(eta, min(eta + rise, HIGHEST_DYNAMIC_RATE))
        run.momenta[s] = max(alpha, min(alpha + rise, HIGHEST_DYNAMIC_MOMENTUM))


@entry_point
def train(
    patterns: ndarray,
    targets: ndarray,
    queue: ndarray,
    seen: int,
    somas: Somas,
    cuts: Cuts,
    run: Learning,
    tally: ndarray,
    trace: ndarray,
) -> tuple[int, int]:
    """Learn the patterns named in `queue`, `seen` having gone before, and judge each epoch.

    Each finished epoch fills a row of `trace`: activation error, inactivation error, squared
    error, accuracy, and the last soma's eta and alpha. Returns the new `seen`, and the state.
    """
    n, row = len(patterns), 0
    for p in queue:
        cooling = (1 - seen / run.anneal_over) ** 2 if run.anneal_over else 1.0
        seen += 1
        if learn(patterns[p], targets[p], somas, cuts, run, cooling):
            return seen, DIVERGED
        if seen % n:
            continue
        right, activated = judge(patterns, targets, somas, cuts, tally, run.activation_criterion)
        activation = inactivation = squared = 0.0
        for s in range(len(tally)):
            activation = max(activation, tally[s, 0])
            inactivation += tally[s, 1]
            squared += tally[s, 2]
        line, row = trace[row], row + 1
        line[0], line[1], line[2], line[3] = activation, inactivation, squared, right / n
        line[4], line[5] = cooling * run.rates[-1], run.momenta[-1]
        if run.split_criteria:
            met = activation <= run.activation_criterion
            met &= inactivation <= run.inactivation_criterion
        else:
            met = squared <= run.inactivation_criterion
        if met:
            return seen, CONVERGED
        if run.dynamic_rates and targets.size - activated > activated:
            raise_rates(run, tally, n)
    return seen, RUNNING


@entry_point
def answer(patterns: ndarray, somas: Somas, cuts: Cuts, outputs: ndarray) -> None:
    """Fill `outputs` with the last layer's response to each pattern."""
    for p in range(len(patterns)):
        forward(patterns[p], somas, cuts)
        for s in range(outputs.shape[1]):
            outputs[p, s] = cuts.memberships[-1, s]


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
