"""What a run keeps between calls of the compiled loops, for each of the two ways to set targets."""

from typing import NamedTuple

import numpy as np
from numpy import float32, ndarray

from efslp.network.competition import compete, to_levels
from efslp.network.kernel.learning import Learning
from efslp.network.kernel.loop import CONVERGED, DIVERGED, RUNNING, train
from efslp.network.kernel.soma import answer, empty_cuts
from efslp.network.network import Network

TRACE_COLUMNS = (
    "activation_error",
    "inactivation_error",
    "squared_error",
    "accuracy",
    "learning_rate",
    "momentum",
)


class Errors(NamedTuple):
    """How each output soma does on the training patterns, with the weights held still."""

    activation: ndarray  # its largest |E| at target 1; if competing, its mean error as t
    inactivation: ndarray  # its sum of E^2 at target 0; if competing, its mean error as v
    squared: ndarray  # its sum of E^2 over all patterns; if competing, an equal share of the sum
    accuracy: float


class OwnTargets:
    """Each soma learns its own 0/1 target."""

    def __init__(self, network: Network, patterns: ndarray, classes: ndarray) -> None:
        settings, (n_somas, n_inputs) = network.settings, network.weights.shape
        self.network, self.patterns = network, patterns
        self.targets = (classes[:, None] == network.soma_class).astype(np.uint8)
        self.somas = network.for_kernel()
        self.cuts = empty_cuts(self.somas)
        self.run = Learning(
            rates=np.full(n_somas, settings.learning_rate, float32),
            momenta=np.full(n_somas, settings.momentum, float32),
            last_weights=np.zeros_like(network.weights),
            last_table=np.zeros_like(network.table),
            last_bias=np.zeros_like(network.bias),
            errors=np.zeros(n_somas, float32),
            g=np.zeros(n_inputs + 1, float32),
            steps=np.zeros(n_inputs + 1, float32),
            learns_bias=settings.bias,
            dynamic_rates=bool(settings.dynamic_rates),
            anneal_over=settings.max_epochs * len(patterns) if settings.anneal else 0,
            split_criteria=settings.split_criteria,
            activation_criterion=settings.activation_criterion,
            inactivation_criterion=settings.inactivation_criterion,
        )
        self.tally = np.zeros((self.targets.shape[1], 3))

    def learn(self, queue: ndarray, seen: int) -> tuple[int, int, ndarray]:
        """Returns the new `seen`, the kernel's state, and a trace row for each finished epoch."""
        n = len(self.patterns)
        trace = np.empty((len(queue) // n + 1, len(TRACE_COLUMNS)))
        network = self.somas, self.cuts, self.run
        now, state = train(self.patterns, self.targets, queue, seen, *network, self.tally, trace)
        return now, state, trace[: (now - (state == DIVERGED)) // n - seen // n]

    def errors(self) -> Errors:
        outputs = np.empty(self.targets.shape)
        answer(self.patterns, self.somas, self.cuts, outputs)
        errors = self.targets - outputs
        if outputs.shape[1] == 1:
            right = self.targets == (outputs > 0.5)
        else:
            right = self.targets[np.arange(len(outputs)), outputs.argmax(axis=1)]
        return Errors(
            activation=(errors * self.targets).max(axis=0),
            inactivation=(errors**2 * (1 - self.targets)).sum(axis=0),
            squared=(errors**2).sum(axis=0),
            accuracy=float(right.mean()),
        )

    def rates(self) -> tuple[ndarray, ndarray]:
        """Each output soma's eta before annealing, and its alpha."""
        outputs = slice(-len(self.tally), None)
        return self.run.rates[outputs].copy(), self.run.momenta[outputs].copy()


class Competition:
    """The somas of the right class learn to beat the others."""

    def __init__(
        self, network: Network, patterns: ndarray, classes: ndarray, mean: ndarray
    ) -> None:
        self.network, self.classes, self.mean = network, classes, mean.astype(float32)
        self.patterns = to_levels(patterns, network.settings.levels)
        self.centred_bias = network.bias + network.weights @ self.mean
        self._start_epoch()

    def _start_epoch(self) -> None:
        self.tally = np.zeros((len(self.centred_bias), 4))
        self.squared, self.right = 0.0, 0

    def _compete(
        self, queue: ndarray | slice, rate: float | ndarray, tally: ndarray | None
    ) -> tuple[ndarray, ndarray]:
        network = self.network
        somas = network.soma_class, network.weights, self.centred_bias, self.mean
        patterns, classes = self.patterns[queue], self.classes[queue]
        return compete(
            patterns, classes, *somas, rate, network.settings.levels, tally, closing_cut=True
        )

    def learn(self, queue: ndarray, seen: int) -> tuple[int, int, ndarray]:
        """As `OwnTargets.learn`, but to the epoch's end at most.

        The trace adds up errors while learning, as a second pass would double the time.
        """
        settings, n = self.network.settings, len(self.patterns)
        queue, planned = queue[: n - seen % n], settings.max_epochs * n
        progress = (seen + np.arange(len(queue))) / planned * bool(settings.anneal)
        rates = settings.learning_rate * (1 - progress) ** 2
        errors, right = self._compete(queue, rates, self.tally)
        self.network.bias[:] = self.centred_bias - self.network.weights @ self.mean
        self.squared += errors @ errors
        self.right += right.sum()
        seen += len(queue)
        if seen % n:
            return seen, RUNNING, np.empty((0, len(TRACE_COLUMNS)))
        as_t, as_v = _mean_errors(self.tally)
        line = [as_t.max(), as_v.max(), self.squared, self.right / n, rates[-1], 0]
        met = seen == planned and self.right == n and self._criteria_hold()
        self._start_epoch()
        return seen, CONVERGED if met else RUNNING, np.array([line])

    def _criteria_hold(self) -> bool:
        """A pattern's error is at once that of t, held to one criterion, and of v, to the other."""
        settings = self.network.settings
        errors, right = self._compete(slice(None), 0, None)
        activated = errors.max() <= settings.activation_criterion or not settings.split_criteria
        return bool(
            right.all() and activated and errors @ errors <= settings.inactivation_criterion
        )

    def errors(self, every: int = 1) -> Errors:
        """Estimated from every so many patterns."""
        tally = np.zeros_like(self.tally)
        errors, right = self._compete(slice(None, None, every), 0, tally)
        squared = np.full(len(tally), every * errors @ errors / len(tally))
        return Errors(*_mean_errors(tally), squared, float(right.mean()))

    def rates(self) -> tuple[ndarray, ndarray]:
        n_somas = len(self.tally)
        return np.full(n_somas, self.network.settings.learning_rate), np.zeros(n_somas)


def _mean_errors(tally: ndarray) -> tuple[ndarray, ndarray]:
    return tally[:, 0] / np.maximum(tally[:, 1], 1), tally[:, 2] / np.maximum(tally[:, 3], 1)
