"""What each study shows. Every verdict is worked out from the measured numbers."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import add
from typing import NamedTuple

from efslp.experiments.measure import Measured
from efslp.experiments.studies import (
    BY_VALUE,
    NOTABLE,
    OTHER_RANGES,
    RECONSTRUCTED,
    SWITCHES,
    Results,
)

PAPER_DIGIT_EPOCHS = 70  # The one value that survives in our copy of the paper's tables.


class Finding(NamedTuple):
    claim: str
    verdict: str
    evidence: str
    verdict_by_value: str | None = None  # where the table shows both readings, and they differ
    evidence_by_value: str | None = None


def findings(study_name: str, results: Results) -> list[Finding]:
    find, found = _FINDERS[study_name], []
    by_value = {
        row.removesuffix(BY_VALUE): results[row] for row in results if row.endswith(BY_VALUE)
    }
    same = {row: cells for row, cells in results.items() if not row.startswith(RECONSTRUCTED)}
    for first, other in zip(
        find(results), find(same | by_value if by_value else results), strict=True
    ):
        found.append(first if first == other else Finding(*first[:3], *other[1:3]))
    return found


def _verdict(cases: Iterable[bool]) -> str:
    held = list(cases)
    return "Borne out" if all(held) else "Partly" if any(held) else "Not borne out"


def _epochs(cell: Measured) -> str:
    return f"{cell.median:g}" if cell.epochs else "never"


def _list(row: dict[str, Measured], show: Callable[[Measured], str] = _epochs) -> str:
    return ", ".join(show(cell) for cell in row.values())


def _shares(row: dict[str, Measured]) -> str:
    return _list(row, lambda cell: cell.percent)


def _outcome(cell: Measured) -> str:
    if not cell.epochs:
        return f"none of {cell.runs} runs converged"
    return f"{len(cell.epochs)} of {cell.runs} runs converged, in a median {cell.median:g} epochs"


def _weight_ranges(results: Results) -> list[Finding]:
    paper, conventional = results["paper"], results["conventional"]
    return [
        Finding(
            "The enhanced rule converges from each range of first weights.",
            _verdict(cell.share == 1 for cell in paper.values()),
            f"Runs that converged: {_shares(paper)}.",
        ),
        Finding(
            "It converges more often than the conventional rule.",
            _verdict(paper[name].share > conventional[name].share for name in paper),
            f"{_shares(paper)} against {_shares(conventional)}.",
        ),
    ]


def _parity_epochs(results: Results) -> list[Finding]:
    paper, conventional = results["paper"], results["conventional"]
    on_parity = {name: cell for name, cell in conventional.items() if name != "XOR"}
    return [
        Finding(
            "The classic perceptron cannot learn XOR.",
            _verdict([results["classic"]["XOR"].share == 0]),
            _outcome(results["classic"]["XOR"]).capitalize() + ".",
        ),
        Finding(
            "One enhanced soma learns XOR and parity.",
            _verdict(cell.share == 1 for cell in paper.values()),
            f"Runs that converged: {_shares(paper)}.",
        ),
        Finding(
            "It needs fewer epochs than the conventional rule.",
            _verdict(paper[name].median < conventional[name].median for name in paper),
            f"Median epochs: {_list(paper)} against {_list(conventional)}.",
        ),
        Finding(
            "The conventional rule cannot learn parity.",
            _verdict(cell.share == 0 for cell in on_parity.values()),
            f"Runs that converged: {_shares(on_parity)}. Median epochs: {_list(on_parity)}.",
        ),
    ]


def _digit_epochs(results: Results) -> list[Finding]:
    def at_the_papers_settings(rule: str) -> list[Measured]:
        rows = (rule, *(f"{rule}, {span}" for span in OTHER_RANGES))
        return [cell for row in rows if row in results for cell in results[row].values()]

    def evidence(rule: str) -> str:
        usual, gentle = at_the_papers_settings(rule), results[f"{rule}, gentle"].values()
        return (
            f"At the paper's settings, {_outcome(reduce(add, usual))}. "
            f"With gentle ones, {_outcome(reduce(add, gentle))}."
        )

    return [
        Finding(
            f"The enhanced rule learns digit contours within {PAPER_DIGIT_EPOCHS} epochs.",
            _verdict(
                cell.share == 1 and max(cell.epochs) <= PAPER_DIGIT_EPOCHS
                for cell in at_the_papers_settings("paper")
            ),
            evidence("paper"),
        ),
        Finding(
            "At the same settings, the conventional rule does not learn them.",
            _verdict(cell.share == 0 for cell in at_the_papers_settings("conventional")),
            evidence("conventional"),
        ),
    ]


def _switches(results: Results) -> list[Finding]:
    def pairs(on: str, off: str) -> list[tuple[Measured, Measured]]:
        return list(zip(results[on].values(), results[off].values(), strict=True))

    def change(measured: list[tuple[Measured, Measured]]) -> str:
        if not all(on.epochs and off.epochs for on, off in measured):
            return "some settings never converged"
        changes = [on.median / off.median - 1 for on, off in measured]
        return " to ".join(
            dict.fromkeys(f"{end(changes):+.0%}".replace("-", "−") for end in (min, max))
        )

    found = []
    for name in SWITCHES:
        last, first = pairs("all five on", f"without {name}"), pairs(f"only {name}", "all five off")
        gains = (
            on.share > off.share or on.median < (1 - NOTABLE) * off.median
            for on, off in first + last
        )
        evidence = f"Change in epochs: {change(first)} on its own, {change(last)} with the rest."
        found.append(Finding(f"Learning is faster with {name}.", _verdict(gains), evidence))
    return found


def _rate_map(results: Results) -> list[Finding]:
    cells = {f"{column}, {row}": cell for row in results for column, cell in results[row].items()}
    pooled = reduce(add, cells.values())
    reliable = {name: cell.median for name, cell in cells.items() if cell.share == 1}
    evidence = f"At {len(reliable)} of {len(cells)} settings, every run converged in time."
    if reliable:
        best = min(reliable, key=reliable.__getitem__)
        evidence += f" The quickest of them is {best}, with a median of {reliable[best]:g}."
    return [Finding("Convergence is not guaranteed.", _verdict([pooled.share < 1]), evidence)]


_FINDERS = {
    "1": _weight_ranges,
    "2": _parity_epochs,
    "3": _digit_epochs,
    "switches": _switches,
    "map": _rate_map,
}
