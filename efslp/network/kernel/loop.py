"""The training loop: pattern after pattern, with the criteria judged after each epoch."""

from typing import NamedTuple

from numpy import ndarray

from efslp.network.kernel.compiling import compiled, inner
from efslp.network.kernel.cuts import Cuts
from efslp.network.kernel.forward import Stack, forward, winner
from efslp.network.kernel.learning import Learning, learn
from efslp.network.rates import HIGHEST_DYNAMIC_MOMENTUM, HIGHEST_DYNAMIC_RATE, annealed, raised
from efslp.network.rules import Rule

RUNNING, CONVERGED, DIVERGED = range(3)
ACTIVATION, INACTIVATION, SQUARED = range(3)  # the rows of a tally


class Plan(NamedTuple):
    """When a run stops, and how its rates change."""

    split_criteria: bool
    activation_criterion: float
    inactivation_criterion: float
    progress_per_pattern: float  # 0 for a steady rate
    dynamic_rates: bool
    rises: ndarray  # [soma]: by how much eta and alpha rise when the next epoch starts


@compiled
def judge(
    patterns: ndarray, targets: ndarray, stack: Stack, cuts: Cuts, tally: ndarray, criterion: float
) -> tuple[int, int]:
    """Measure with the weights held still. Returns how many patterns are right, and how many
    outputs are activated: of target 1 and within the criterion.

    A soma's column of `tally` is its largest |E| at target 1, its sum of E^2 at target 0, and its
    sum of E^2 over all patterns.
    """
    n_somas, right, activated = tally.shape[1], 0, 0
    for s in range(n_somas):
        tally[ACTIVATION, s] = tally[INACTIVATION, s] = tally[SQUARED, s] = 0
    for p in range(len(patterns)):
        forward(patterns[p], stack, cuts)
        outputs = cuts.memberships[-1]
        for s in range(n_somas):
            error = targets[p, s] - outputs[s]
            if targets[p, s]:
                tally[ACTIVATION, s] = max(tally[ACTIVATION, s], error)
                activated += error <= criterion
            else:
                tally[INACTIVATION, s] += error * error
            tally[SQUARED, s] += error * error
        if n_somas > 1:
            right += targets[p, winner(stack, cuts)] == 1
        else:
            right += targets[p, 0] == (outputs[0] > 0.5)
    return right, activated


@compiled
def train(
    rule: Rule,
    patterns: ndarray,
    targets: ndarray,
    queue: ndarray,
    seen: int,
    stack: Stack,
    cuts: Cuts,
    run: Learning,
    plan: Plan,
    tally: ndarray,
    trace: ndarray,
) -> tuple[int, int]:
    """Learn the patterns named in `queue`, `seen` having gone before, and judge each epoch.

    Each finished epoch fills a row of `trace`: activation error, inactivation error, squared
    error, accuracy, and the output somas' mean eta and alpha. Returns `seen` and the state.
    """
    n, n_outputs, row = len(patterns), targets.shape[1], 0
    for p in queue:
        if plan.dynamic_rates and seen % n == 0:
            for s in range(n_outputs):
                run.rates[s] = raised(run.rates[s], plan.rises[s], HIGHEST_DYNAMIC_RATE)
                run.momenta[s] = raised(run.momenta[s], plan.rises[s], HIGHEST_DYNAMIC_MOMENTUM)
        progress = seen * plan.progress_per_pattern
        seen += 1
        if learn(rule, patterns[p], targets[p], stack, cuts, run, progress):
            return seen, DIVERGED
        if seen % n:
            continue

        right, activated = judge(patterns, targets, stack, cuts, tally, plan.activation_criterion)
        activation = inactivation = squared = 0.0
        for s in range(n_outputs):
            activation = max(activation, tally[ACTIVATION, s])
            inactivation += tally[INACTIVATION, s]
            squared += tally[SQUARED, s]
            plan.rises[s] = tally[SQUARED, s] / n if targets.size - activated > activated else 0
        line, row = trace[row], row + 1
        line[0], line[1], line[2], line[3] = activation, inactivation, squared, right / n
        line[4] = annealed(_mean(run.rates[-n_outputs:]), progress)
        line[5] = _mean(run.momenta[-n_outputs:])
        if plan.split_criteria:
            met = activation <= plan.activation_criterion
            met &= inactivation <= plan.inactivation_criterion
        else:
            met = squared <= plan.inactivation_criterion
        if met:
            return seen, CONVERGED
    return seen, RUNNING


@inner
def _mean(values: ndarray) -> float:
    total = 0.0
    for value in values:
        total += value
    return total / len(values)
