"""What a trainer asks of either way to learn: `OwnTargets` or `Competition`."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from efslp.network.network import Network
from efslp.network.rates import annealed

SAMPLE_SIZE = 1000

# What an epoch ends with. Errors and accuracy are measured with the weights held still. The rate
# and the momentum are the output somas' mean, as used on the epoch's last pattern.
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

    activation: ndarray  # its largest |E| at target 1; if competing, its mean error for its class
    inactivation: ndarray  # its sum of E^2 at target 0; if competing, its mean error as a rival
    squared: ndarray  # its sum of E^2 over all patterns; if competing, an equal share of the sum
    accuracy: float


class Measure(NamedTuple):
    """One of the errors by which a run is judged, with the words for it."""

    name: str
    over: str  # which outputs it is taken over
    formula: str
    of_somas: ndarray
    value: float
    criterion: float | None = None
    is_sum: bool = False


class Learner(ABC):
    reason_at_limit: str  # the stop reason of a run that uses all its epochs
    measures_epochs_quickly: bool  # all but the last, which is measured on every pattern
    order: ndarray  # of the patterns, before any shuffling
    mean: ndarray  # of the patterns

    def __init__(self, network: Network, patterns: ndarray) -> None:
        self.network, self.patterns, self.settings = network, patterns, network.settings
        planned = self.settings.max_epochs * len(patterns)
        self.progress_per_pattern = 1 / planned if self.settings.anneal else 0.0

    @abstractmethod
    def learn(self, queue: ndarray, seen: int) -> tuple[int, int, ndarray]:
        """Returns the new `seen`, the loop's state, and a trace row for each finished epoch."""

    @abstractmethod
    def errors(self, quickly: bool = False) -> Errors:
        """With `quickly`, they are estimated from `sample`."""

    @abstractmethod
    def measures(self, errors: Errors) -> list[Measure]: ...

    @abstractmethod
    def _steady_rates(self) -> tuple[ndarray, ndarray]: ...

    @property
    def work_per_pattern(self) -> int:
        """What learning one pattern costs, counted in weights met."""
        return self.network.weights.size + 200

    @cached_property
    def sample(self) -> ndarray:
        """The patterns that `errors(quickly=True)` looks at: always the same ones."""
        if len(self.order) <= SAMPLE_SIZE:
            return self.order
        return np.random.default_rng(0).choice(self.order, SAMPLE_SIZE, replace=False)

    def rates(self, seen: int) -> tuple[ndarray, ndarray]:
        """Each output soma's eta and alpha, as used on the last of `seen` patterns."""
        rates, momenta = self._steady_rates()
        return rates * annealed(1, max(seen - 1, 0) * self.progress_per_pattern), momenta
