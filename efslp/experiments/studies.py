"""The experiments: each is a table whose cells are settings to be measured."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from typing import Any, NamedTuple

from efslp.errors import InputError
from efslp.experiments.measure import CONTOUR_COUNTS, PARITY_BITS, Measured, epochs_by_seed, measure
from efslp.network.settings import RULES, Settings, checked_number

EPOCH_LIMIT = 1000  # over twice the slowest run on parity
DIGIT_EPOCH_LIMIT = 500
MAX_SEEDS = 1000
NOTABLE = 0.15  # the share of the epochs that a switch must save to count as a gain
LEGEND = "Each cell: the share of runs that converged, then their median epochs (least–most)."
MAP_LEGEND = "Each cell: the median epochs, and the share that converged in time unless all did."
FACTOR_NOTE = (
    "Our copy of the paper has lost one symbol of the weight step. The factor “slope” was chosen "
    "because it fits the paper's results, so those results are no independent test of it. "
    "The factor “value” is the other reading."
)

BY_VALUE = ", value"  # ends the name of a row whose factor is "value"
RECONSTRUCTED = ("conventional", "paper")
WEIGHT_RANGES = {"[0, 1]": (0.0, 1.0), "[-0.5, 0.5]": (-0.5, 0.5), "[-1, 1]": (-1.0, 1.0)}
OTHER_RANGES = tuple(WEIGHT_RANGES)[1:]  # than the paper's own
SWITCHES: dict[str, dict[str, Any]] = {  # each one's setting when it is off
    "bias": {"bias": False},
    "momentum": {"momentum": 0.0},
    "linear activation": {"linear_activation": False},
    "dynamic rates": {"dynamic_rates": False},
    "split criteria": {"split_criteria": False},
}
GENTLE: dict[str, Any] = {"weight_low": -0.01, "weight_high": 0.01, "dynamic_rates": False}
GENTLE_RATE, GENTLE_RATES_BY_VALUE = 0.05, {"conventional": 0.05, "paper": 0.002}
MAP_RATES = (0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0)
MAP_MOMENTA = (0.0, 0.25, 0.5, 0.75, 0.9, 0.97, 1.05)

RUN_COLUMNS = ("row", "column", "benchmark", "seed", "epochs to converge")

Results = dict[str, dict[str, Measured]]  # [row][column]


class Cell(NamedTuple):
    benchmarks: tuple[str, ...]  # Their runs are pooled.
    settings: Settings
    seeds: int


@dataclass(frozen=True)
class Study:
    title: str
    method: str
    cells: dict[str, dict[str, Cell]]

    def run(self, advance: Callable[[float], object] = lambda share: None) -> Results:
        """`advance` is told each cell's share of the whole, once that cell is measured."""
        results: Results = {row: {} for row in self.cells}
        places = [(row, column) for row, cells in self.cells.items() for column in cells]
        for row, column in places:
            benchmarks, settings, seeds = self.cells[row][column]
            results[row][column] = reduce(add, (measure(b, settings, seeds) for b in benchmarks))
            advance(1 / len(places))
        return results

    def runs(self) -> list[tuple[str, str, str, int, int | None]]:
        """Every run, in RUN_COLUMNS."""
        return [
            (row, column, benchmark, seed, epochs)
            for row, cells in self.cells.items()
            for column, (benchmarks, settings, seeds) in cells.items()
            for benchmark in benchmarks
            for seed, epochs in enumerate(epochs_by_seed(benchmark, settings, seeds))
        ]


def _settings(rule: str, limit: int = EPOCH_LIMIT, **choices: Any) -> Settings:
    return Settings(rule, max_epochs=limit, **choices)


def _method(runs: str, limit: int = EPOCH_LIMIT) -> str:
    return f"{runs} The paper's settings unless named; at most {limit} epochs."


def _in_both_readings(rows: dict[str, Settings]) -> dict[str, Settings]:
    """The rows, and then again with the factor "value" those that it makes a difference to."""
    return rows | {
        row + BY_VALUE: replace(settings, factor="value")
        for row, settings in rows.items()
        if settings.rule in RECONSTRUCTED
    }


def _first_weights(settings: Settings, span: str) -> Settings:
    low, high = WEIGHT_RANGES[span]
    return replace(settings, weight_low=low, weight_high=high)


def _on_parity(rows: dict[str, Settings], seeds: int) -> dict[str, dict[str, Cell]]:
    return {
        row: {name: Cell((name,), settings, seeds) for name in PARITY_BITS}
        for row, settings in rows.items()
    }


def weight_ranges(seeds: int) -> Study:
    cells = {
        row: {
            span: Cell(tuple(PARITY_BITS), _first_weights(settings, span), seeds)
            for span in WEIGHT_RANGES
        }
        for row, settings in _in_both_readings({rule: _settings(rule) for rule in RULES}).items()
    }
    method = _method(f"{seeds} seeds on each of XOR, 3-bit and 4-bit parity.")
    return Study("Table 1. Convergence by initial weight range", method, cells)


def parity_epochs(seeds: int) -> Study:
    cells = _on_parity(_in_both_readings({rule: _settings(rule) for rule in RULES}), seeds)
    return Study("Table 2. Epochs on XOR and parity", _method(f"{seeds} seeds."), cells)


def digit_epochs(seeds: int) -> Study:
    rows = {}
    for rule in RULES:
        rows[rule] = usual = _settings(rule, DIGIT_EPOCH_LIMIT, binding="input")
        if rule in RECONSTRUCTED:
            rows |= {f"{rule}, {span}": _first_weights(usual, span) for span in OTHER_RANGES}
            rows[f"{rule}, gentle"] = replace(usual, learning_rate=GENTLE_RATE, **GENTLE)
    for rule, rate in GENTLE_RATES_BY_VALUE.items():
        rows[rule + BY_VALUE] = usual = replace(rows[rule], factor="value")
        rows[f"{rule}, gentle{BY_VALUE}"] = replace(usual, learning_rate=rate, **GENTLE)
    few = dict(zip(CONTOUR_COUNTS, (max(1, seeds // 5), max(1, seeds // 30)), strict=True))
    cells = {
        row: {name: Cell((name,), settings, count) for name, count in few.items()}
        for row, settings in rows.items()
    }
    runs = " and ".join(f"{count} on {name}" for name, count in few.items())
    method = _method(
        f"Seeds: {runs}. Each weight stays with its pixel. "
        f"Gentle: first weights in [-0.01, 0.01], and a fixed rate of {GENTLE_RATE:g}, "
        f"or {GENTLE_RATES_BY_VALUE['paper']:g} for paper with “value”.",
        DIGIT_EPOCH_LIMIT,
    )
    return Study("Table 3. Epochs on 32×32 digit contours", method, cells)


def switches(seeds: int, factor: str = Settings.factor) -> Study:
    def paper_without(*names: str) -> Settings:
        off = {key: value for name in names for key, value in SWITCHES[name].items()}
        return _settings("paper", factor=factor, **off)

    rows = {"all five on": paper_without()}
    rows |= {f"without {name}": paper_without(name) for name in SWITCHES}
    rows |= {"all five off": paper_without(*SWITCHES)}
    rows |= {f"only {name}": paper_without(*SWITCHES.keys() - {name}) for name in SWITCHES}
    runs = f"The paper's rule with the factor “{factor}”, {seeds} seeds."
    method = _method(f"{runs} A gain counts from {NOTABLE:.0%}.")
    return Study("What each enhancement buys", method, _on_parity(rows, seeds))


def rate_map(
    seeds: int, factor: str = Settings.factor, rule: str = "paper", benchmark: str = "3-bit parity"
) -> Study:
    few = max(1, seeds // 5)
    fixed = _settings(rule, dynamic_rates=False, factor=factor)
    cells = {
        f"momentum {momentum:g}": {
            f"rate {rate:g}": Cell(
                (benchmark,), replace(fixed, learning_rate=rate, momentum=momentum), few
            )
            for rate in MAP_RATES
        }
        for momentum in MAP_MOMENTA
    }
    reading = f" and the factor “{factor}”" if rule in RECONSTRUCTED else ""
    method = _method(f"The {rule} rule with fixed rates{reading}, on {benchmark}, {few} seeds.")
    return Study("Convergence over learning rate and momentum", method, cells)


STUDIES: dict[str, Callable[..., Study]] = {
    "1": weight_ranges,
    "2": parity_epochs,
    "3": digit_epochs,
    "switches": switches,
    "map": rate_map,
}
ONE_READING = ("switches", "map")  # These take a factor. The others show both.


def study(name: str, seeds: int, factor: str = Settings.factor, **choices: str) -> Study:
    if name not in STUDIES:
        raise InputError(f"the tables are {', '.join(STUDIES)}, not {name!r}")
    if name in ONE_READING:
        choices["factor"] = factor
    return STUDIES[name](checked_number("seeds", seeds, 1, MAX_SEEDS), **choices)
