"""The experiments: each is a table whose cells are settings to be measured."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from typing import Any, NamedTuple

from efslp.errors import InputError
from efslp.experiments.measure import CONTOUR_COUNTS, PARITY_BITS, Measured, measure
from efslp.network.settings import RULES, Settings, checked_number

EPOCH_LIMIT = 500
PARITY_EPOCH_LIMIT = 250  # Twice the slowest run. The classic rule spends all of it, every time.
MAX_SEEDS = 1000
NOTABLE = 0.15  # the share of the epochs that a switch must save to count as a gain
LEGEND = "Each cell: the share of runs that converged, then their median epochs (least–most)."
MAP_LEGEND = "Each cell: the median epochs, and the share that converged in time unless all did."

WEIGHT_RANGES = {"[0, 1]": (0.0, 1.0), "[-0.5, 0.5]": (-0.5, 0.5), "[-1, 1]": (-1.0, 1.0)}
SWITCHES: dict[str, dict[str, Any]] = {  # each one's setting when it is off
    "bias": {"bias": False},
    "momentum": {"momentum": 0.0},
    "linear activation": {"linear_activation": False},
    "dynamic rates": {"dynamic_rates": False},
    "split criteria": {"split_criteria": False},
}
GENTLE_RATES = {"conventional": 0.05, "paper": 0.002}  # the best of six tried on ten contours
MAP_RATES = (0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0)
MAP_MOMENTA = (0.0, 0.25, 0.5, 0.75, 0.9, 0.97, 1.05)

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


def _settings(rule: str, limit: int = PARITY_EPOCH_LIMIT, **choices: Any) -> Settings:
    return Settings(rule, max_epochs=limit, **choices)


def _method(runs: str, limit: int = PARITY_EPOCH_LIMIT) -> str:
    return f"{runs} The paper's settings unless named; at most {limit} epochs."


def _on_parity(rows: dict[str, Settings], seeds: int) -> dict[str, dict[str, Cell]]:
    return {
        row: {name: Cell((name,), settings, seeds) for name in PARITY_BITS}
        for row, settings in rows.items()
    }


def weight_ranges(seeds: int) -> Study:
    cells = {
        rule: {
            name: Cell(tuple(PARITY_BITS), _settings(rule, weight_low=low, weight_high=high), seeds)
            for name, (low, high) in WEIGHT_RANGES.items()
        }
        for rule in RULES
    }
    method = _method(f"{seeds} seeds on each of XOR, 3-bit and 4-bit parity.")
    return Study("Table 1. Convergence by initial weight range", method, cells)


def parity_epochs(seeds: int) -> Study:
    cells = _on_parity({rule: _settings(rule) for rule in RULES}, seeds)
    return Study("Table 2. Epochs on XOR and parity", _method(f"{seeds} seeds."), cells)


def digit_epochs(seeds: int) -> Study:
    rows = {rule: _settings(rule, EPOCH_LIMIT, binding="input") for rule in RULES}
    for rule, rate in GENTLE_RATES.items():
        gentle = replace(rows[rule], learning_rate=rate, dynamic_rates=False)
        rows[f"{rule}, gentle"] = replace(gentle, weight_low=-0.01, weight_high=0.01)
    few = dict(zip(CONTOUR_COUNTS, (max(1, seeds // 5), max(1, seeds // 30)), strict=True))
    cells = {
        row: {name: Cell((name,), settings, count) for name, count in few.items()}
        for row, settings in rows.items()
    }
    runs = " and ".join(f"{count} on {name}" for name, count in few.items())
    rates = " and ".join(f"{rate:g} for {rule}" for rule, rate in GENTLE_RATES.items())
    method = _method(
        f"Seeds: {runs}. Each weight stays with its pixel. "
        f"Gentle: first weights in [-0.01, 0.01], and a fixed rate of {rates}.",
        EPOCH_LIMIT,
    )
    return Study("Table 3. Epochs on 32×32 digit contours", method, cells)


def switches(seeds: int) -> Study:
    def paper_without(*names: str) -> Settings:
        return _settings("paper", **{k: v for name in names for k, v in SWITCHES[name].items()})

    rows = {"all five on": paper_without()}
    rows |= {f"without {name}": paper_without(name) for name in SWITCHES}
    rows |= {"all five off": paper_without(*SWITCHES)}
    rows |= {f"only {name}": paper_without(*SWITCHES.keys() - {name}) for name in SWITCHES}
    method = _method(f"The paper's rule, {seeds} seeds. A gain counts from {NOTABLE:.0%}.")
    return Study("What each enhancement buys", method, _on_parity(rows, seeds))


def rate_map(seeds: int, rule: str = "paper", benchmark: str = "3-bit parity") -> Study:
    few = max(1, seeds // 5)
    fixed = _settings(rule, EPOCH_LIMIT, dynamic_rates=False)
    cells = {
        f"momentum {momentum:g}": {
            f"rate {rate:g}": Cell(
                (benchmark,), replace(fixed, learning_rate=rate, momentum=momentum), few
            )
            for rate in MAP_RATES
        }
        for momentum in MAP_MOMENTA
    }
    method = _method(f"The {rule} rule with fixed rates on {benchmark}, {few} seeds.", EPOCH_LIMIT)
    return Study("Convergence over learning rate and momentum", method, cells)


STUDIES: dict[str, Callable[..., Study]] = {
    "1": weight_ranges,
    "2": parity_epochs,
    "3": digit_epochs,
    "switches": switches,
    "map": rate_map,
}


def study(name: str, seeds: int, **choices: str) -> Study:
    if name not in STUDIES:
        raise InputError(f"the tables are {', '.join(STUDIES)}, not {name!r}")
    return STUDIES[name](checked_number("seeds", seeds, 1, MAX_SEEDS), **choices)
