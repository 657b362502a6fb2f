"""Our way to learn noisy data: the somas of the right class need only beat the others."""

import numpy as np
from numpy import float32, ndarray

from efslp.network.competition import compete, to_levels
from efslp.network.kernel.duels import OWN_ERROR, OWN_TURNS, RIVAL_ERROR, RIVAL_TURNS
from efslp.network.kernel.loop import CONVERGED, RUNNING
from efslp.network.learner import TRACE_COLUMNS, Errors, Learner, Measure
from efslp.network.network import Network
from efslp.network.rates import annealed

# Each cut is first classed alone, which keeps a small table from being learned by heart. But no
# straight line parts the cuts as it parts the patterns, so the somas turn gradually to the whole
# pattern, and get there after this many.
PATTERNS_UNTIL_WHOLE = 20_000


class Competition(Learner):
    reason_at_limit = "finished"
    measures_epochs_quickly = True  # Measuring every pattern would double the time.

    def __init__(
        self,
        network: Network,
        patterns: ndarray,
        classes: ndarray,
        mean: ndarray | None,
        is_new: bool,
    ) -> None:
        super().__init__(network, to_levels(patterns, network.settings.levels))
        self.classes, self.order = classes, _by_content(self.patterns, classes)
        if mean is None:
            mean = self.patterns.sum(axis=0, dtype=np.uint32) / len(patterns) / self.settings.levels
        self.mean = mean.astype(float32)
        if is_new:  # Every soma starts level with the others on the mean pattern.
            network.bias[:] = -network.weights @ self.mean
        self._centred_bias = network.bias + network.weights @ self.mean

    def learn(self, queue: ndarray, seen: int) -> tuple[int, int, ndarray]:
        """To the epoch's end at most."""
        n = len(self.patterns)
        queue = queue[: n - seen % n]
        counts = seen + np.arange(len(queue))
        rates = annealed(self.settings.learning_rate, counts * self.progress_per_pattern)
        # A steady rate is a stream's, whose earlier patterns are not counted here.
        blends = np.minimum(counts / PATTERNS_UNTIL_WHOLE, 1) if self.settings.anneal else 1
        self._compete(queue, rates, blends)
        self.network.bias[:] = self._centred_bias - self.network.weights @ self.mean
        seen += len(queue)
        if seen % n:
            return seen, RUNNING, np.empty((0, len(TRACE_COLUMNS)))
        is_last = seen == self.settings.max_epochs * n
        errors, largest = self._measure(quickly=not is_last)
        worst = [measure.value for measure in self.measures(errors)]
        line = [*worst, errors.squared.sum(), errors.accuracy, rates[-1], 0]
        met = is_last and self._criteria_hold(errors, largest)
        return seen, CONVERGED if met else RUNNING, np.array([line])

    def errors(self, quickly: bool = False) -> Errors:
        return self._measure(quickly)[0]

    def measures(self, errors: Errors) -> list[Measure]:
        own, rival = errors.activation, errors.inactivation
        return [
            Measure("activation error", "own class", "worst mean", own, own.max()),
            Measure("inactivation error", "as rival", "worst mean", rival, rival.max()),
        ]

    def _steady_rates(self) -> tuple[ndarray, ndarray]:
        n_somas = len(self._centred_bias)
        return np.full(n_somas, self.settings.learning_rate), np.zeros(n_somas)

    def _compete(
        self,
        chosen: ndarray | slice,
        rate: float | ndarray,
        blend: float | ndarray,
        tally: ndarray | None = None,
    ) -> tuple[ndarray, ndarray]:
        somas = self.network.soma_class, self.network.weights, self._centred_bias, self.mean
        patterns, classes, levels = (
            self.patterns[chosen],
            self.classes[chosen],
            self.settings.levels,
        )
        return compete(
            patterns, classes, *somas, rate, levels, tally, closing_cut=True, blend=blend
        )

    def _measure(self, quickly: bool) -> tuple[Errors, float]:
        """The errors, and the largest error of one pattern."""
        tally = np.zeros((len(self._centred_bias), 4))
        errors, right = self._compete(self.sample if quickly else slice(None), 0, 1, tally)
        own = tally[:, OWN_ERROR] / np.maximum(tally[:, OWN_TURNS], 1)
        rival = tally[:, RIVAL_ERROR] / np.maximum(tally[:, RIVAL_TURNS], 1)
        squared = np.full(len(tally), (errors**2).mean() * len(self.patterns) / len(tally))
        return Errors(own, rival, squared, float(right.mean())), errors.max()

    def _criteria_hold(self, errors: Errors, largest: float) -> bool:
        """A pattern's error is both its own soma's, held to one criterion, and its rival's."""
        settings = self.settings
        activated = largest <= settings.activation_criterion or not settings.split_criteria
        quiet = errors.squared.sum() <= settings.inactivation_criterion
        return bool(errors.accuracy == 1 and activated and quiet)


def _by_content(patterns: ndarray, classes: ndarray) -> ndarray:
    """An order that the rows' own order has no say in, so that neither has it in the result."""
    by_class = np.argsort(classes, kind="stable")
    rows = patterns.view(f"S{patterns.shape[1]}")[:, 0]
    return by_class[np.argsort(rows[by_class], kind="stable")]
