"""`efslp evaluate`: score the reader on a folder of labelled images."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
lazy from rich.console import Console
lazy from rich.table import Column, Table

from efslp.cli import plate_options as shared
from efslp.cli.output import Json, complain, plain
from efslp.files import check_outputs, write_file
lazy from efslp.experiments.contact_sheet import MOST_TILES, contact_sheet
lazy from efslp.experiments.plate_scores import Score, answer, scores
lazy from efslp.plates.files.pool import in_parallel
lazy from efslp.plates.layouts import check_layout
lazy from efslp.plates.results import SURE
lazy from efslp.tables.labels import read_labels

_LEGEND = """strict: the whole text is right. folded: right in A-Z and 0-9, with O as 0 and I as 1.
sure: read with a confidence of {} or more; then how many of those are right, by each measure.
ms: the median CPU time, without loading the file."""


def evaluate(
    folder: Annotated[Path, typer.Argument(help="A folder of images with a labels.csv.")],
    method: shared.Method = None,
    layout: shared.Layout = "auto",
    model: shared.Model = None,
    sheet: Annotated[Path | None, typer.Option(help="Draw the failures in this PNG file.")] = None,
    jobs: shared.Jobs = None,
    as_json: Json = False,
) -> None:
    """Score the reader on labelled plates, by kind and region."""

    check_layout(layout)
    somas, labels = shared.open_model(method, model), read_labels(folder)
    check_outputs([sheet], shared.files_read(folder, labels, model))
    with (
        in_parallel(partial(answer, model=somas, layout=layout), labels, jobs) as results,
        shared.tracked(results, len(labels), "Scoring") as tracked,
    ):
        answers = list(tracked)
    unreadable = [each for each in answers if each.error]
    for each in unreadable:
        complain(f"{each.label.file}: {each.error}")
    # Those that are wrong even when folded come first.
    failures = sorted((a for a in answers if not a.strict), key=lambda a: (a.folded, a.label.kind))

    if as_json:
        wrong = [
            {"file": a.label.file, "label": a.label.text, "text": a.text}
            | {"confidence": round(a.confidence, 4), "error": a.error or None}
            for a in failures
        ]
        counts = list(map(asdict, scores(answers)))
        print(json.dumps({"method": somas.method, "scores": counts, "failures": wrong}))
    else:
        _print_table(scores(answers))
    if sheet:
        write_file(sheet, contact_sheet(failures))
        complain(f"{sheet} shows {len(failures[:MOST_TILES]):,} of {len(failures):,} failures.")
    raise typer.Exit(int(bool(unreadable)))


def _print_table(scores: list[Score]) -> None:

    def shares(total: int, *counts: int) -> list[str]:
        return [f"{count / total:.1%}" if total else "-" for count in counts]

    numbers = ("images", "strict", "folded", "sure", "sure,\nstrict", "sure,\nfolded", "ms")
    columns = [Column(name, justify="right") for name in numbers]
    table = Table("kind", "group", *columns, box=None, pad_edge=False)
    for score in scores:
        table.add_row(
            score.kind,
            plain(score.group),
            f"{score.images:,}",
            *shares(score.images, score.strict, score.folded, score.sure),
            *shares(score.sure, score.sure_strict, score.sure_folded),
            f"{score.median_ms:.1f}",
        )
    Console(markup=False, emoji=False, highlight=False).print(table)
    print("", _LEGEND.format(SURE), sep="\n")
