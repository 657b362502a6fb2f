"""The training loop: pattern after pattern, with the criteria judged after each epoch."""

from numpy import ndarray

from efslp.network.kernel.compiling import compiled, entry_point
from efslp.network.kernel.learning import Learning, learn
from efslp.network.kernel.soma import Cuts, Somas, forward

RUNNING, CONVERGED, DIVERGED = range(3)
HIGHEST_DYNAMIC_RATE, HIGHEST_DYNAMIC_MOMENTUM = 1.0, 0.9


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
