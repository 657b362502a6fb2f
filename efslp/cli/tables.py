"""`efslp tables`: the paper's experiments, measured."""

import json
from functools import partial
from typing import Annotated

import typer
lazy from rich.console import Console
lazy from rich.progress import Progress
lazy from rich.table import Table

lazy from efslp.experiments.findings import findings
lazy from efslp.experiments.studies import (
    FACTOR_NOTE,
    LEGEND,
    MAP_LEGEND,
    STUDIES,
    Results,
    Study,
    study,
)


def tables(
    names: Annotated[
        list[str] | None,
        typer.Argument(help="Any of 1, 2, 3, switches and map. All of them if none is named."),
    ] = None,
    seeds: Annotated[int, typer.Option(help="How many seeds a cell of Table 2 gets.")] = 100,
    factor: Annotated[
        str, typer.Option(help="slope or value, for switches and map. Tables 1 to 3 show both.")
    ] = "slope",
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a table.")] = False,
) -> None:
    """Measure the paper's tables, and say whether its claims hold."""

    aside = Console(stderr=True)
    for name, chosen in {name: study(name, seeds, factor) for name in names or STUDIES}.items():
        with Progress(console=aside, transient=True, disable=not aside.is_terminal) as bar:
            results = chosen.run(partial(bar.advance, bar.add_task(chosen.title, total=1)))
        (_print_json if as_json else _print_table)(name, chosen, results)
    if not as_json:
        Console(markup=False, highlight=False).print(FACTOR_NOTE)


def _print_json(name: str, study: Study, results: Results) -> None:

    cells = [
        {"row": row, "column": column, "runs": cell.runs, "epochs": cell.epochs}
        for row in results
        for column, cell in results[row].items()
    ]
    claims = [finding._asdict() for finding in findings(name, results)]
    print(json.dumps({"table": name, "title": study.title, "cells": cells, "claims": claims}))


def _print_table(name: str, study: Study, results: Results) -> None:

    wide = name == "map"  # Its eight columns leave no room for the spread.
    table = Table("", *next(iter(results.values())), box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for row, cells in results.items():
        table.add_row(row, *(cell.brief if wide else str(cell) for cell in cells.values()))
    console = Console(markup=False, highlight=False)
    console.print(study.title, style="bold")
    console.print(f"{study.method} {MAP_LEGEND if wide else LEGEND}", "", table, "", sep="\n")
    for finding in findings(name, results):
        console.print(f"{finding.verdict}: {finding.claim} {finding.evidence}")
        if finding.verdict_by_value:
            console.print(
                f"  With “value”: {finding.verdict_by_value}. {finding.evidence_by_value}"
            )
    console.print()
