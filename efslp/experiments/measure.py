"""Train one setting from many seeds."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from efslp.datasets.logic import parity
from efslp.datasets.plate_digits import load_plate_digits
from efslp.network.settings import Settings
from efslp.network.trainer import Trainer

PARITY_BITS = {"XOR": 2, "3-bit parity": 3, "4-bit parity": 4}
CONTOUR_COUNTS = {"10 contours": 10, "300 contours": 300}


@dataclass(frozen=True)
class Measured:
    runs: int
    epochs: tuple[int, ...]  # of each run that converged

    @property
    def share(self) -> float:
        return len(self.epochs) / self.runs

    @property
    def median(self) -> float:
        """Infinite if no run converged, so that it loses every comparison."""
        return float(np.median(self.epochs)) if self.epochs else np.inf

    def __add__(self, other: Measured) -> Measured:
        return Measured(self.runs + other.runs, self.epochs + other.epochs)

    def __str__(self) -> str:
        """Such as "100%, 6 (4-9)": the share that converged, then median, least and most epochs."""
        if not self.epochs:
            return "never"
        return f"{self.percent}, {self.median:g} ({min(self.epochs)}–{max(self.epochs)})"

    @property
    def brief(self) -> str:
        """The median, and the share that converged unless all did."""
        if not self.epochs:
            return "never"
        return f"{self.median:g}" + (f" ({self.percent})" if self.share < 1 else "")

    @property
    def percent(self) -> str:
        """0% and 100% mean none and all, never a rounding."""
        return f"{np.clip(self.share, 0.01, 0.99) if 0 < self.share < 1 else self.share:.0%}"


def measure(benchmark: str, settings: Settings, seeds: int) -> Measured:
    return Measured(seeds, tuple(filter(None, epochs_by_seed(benchmark, settings, seeds))))


@lru_cache(maxsize=4096)
def epochs_by_seed(benchmark: str, settings: Settings, seeds: int) -> tuple[int | None, ...]:
    """Train from seeds 0, 1, ... on a benchmark of PARITY_BITS or CONTOUR_COUNTS.

    A run that did not converge gives None.
    """
    patterns, classes = _patterns(benchmark)
    runs = (Trainer(patterns, classes, replace(settings, seed=s)).run() for s in range(seeds))
    return tuple(run.epochs if run.converged else None for run in runs)


@cache
def _patterns(benchmark: str) -> tuple[np.ndarray, np.ndarray]:
    if benchmark in PARITY_BITS:
        data = parity(PARITY_BITS[benchmark])
        return data.inputs, data.classes
    contours, digits = load_plate_digits()
    count = CONTOUR_COUNTS[benchmark]
    return contours[:count].astype(np.float32), digits[:count]
