"""`efslp tables`: the paper's experiments, measured."""

import json
from functools import partial
from typing import Annotated

import typer


def tables(
    names: Annotated[
        list[str] | None,
        typer.Argument(help="Any of 1, 2, 3, switches and map. All of them if none is named."),
    ] = None,
    seeds: Annotated[int, typer.Option(help="How many seeds a cell of Table 2 gets.")] = 100,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a table.")] = False,
) -> None:
    """Measure the paper's tables, and say whether its claims hold."""
    from rich.console import Console
    from rich.progress import Progress
    from rich.table import Table

    from efslp.experiments.findings import findings
    from efslp.experiments.studies import LEGEND, STUDIES, study

    console, aside = Console(markup=False, highlight=False), Console(stderr=True)
    for name, chosen in {name: study(name, seeds) for name in names or STUDIES}.items():
        with Progress(console=aside, transient=True, disable=not aside.is_terminal) as bar:
            results = chosen.run(partial(bar.advance, bar.add_task(chosen.title, total=1)))
        found = findings(name, results)
        if as_json:
            cells = [
                {"row": row, "column": column, "runs": cell.runs, "epochs": cell.epochs}
                for row in results
                for column, cell in results[row].items()
            ]
            claims = [finding._asdict() for finding in found]
            print(
                json.dumps({"table": name, "title": chosen.title, "cells": cells, "claims": claims})
            )
            continue
        table = Table("", *next(iter(results.values())), box=None)
        for column in table.columns:
            column.overflow = "fold"
        for row, measured in results.items():
            table.add_row(row, *map(str, measured.values()))
        console.print(chosen.title, style="bold")
        console.print(f"{chosen.method} {LEGEND}", "", table, "", sep="\n")
        for finding in found:
            console.print(f"{finding.verdict}: {finding.claim} {finding.evidence}")
        console.print()
