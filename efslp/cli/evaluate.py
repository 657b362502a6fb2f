"""`efslp evaluate`: score the reader on a folder of labelled images."""

import json
from collections.abc import Callable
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
lazy from efslp.experiments.damage import DamageScore, damage_scores, damaged_answers
lazy from efslp.experiments.plate_scores import Score, answer, scores
lazy from efslp.plates.files.pool import in_parallel
lazy from efslp.plates.results import SURE
lazy from efslp.tables.labels import read_labels

_LEGEND = """exact: the whole text is right. In the regions us and eu, O counts as 0 and I as 1.
strict: the same, without that allowance. folded: only A-Z and 0-9 count, with O as 0 and I as 1.
sure: read with a confidence of {} or more. sure, exact: how many of those are exact.
ms: the median CPU time, without loading the file."""


def evaluate(
    folder: Annotated[Path, typer.Argument(help="A folder of images with a labels.csv.")],
    method: shared.Method = None,
    layout: shared.Layout = "auto",
    model: shared.Model = None,
    sheet: Annotated[Path | None, typer.Option(help="Draw the failures in this PNG file.")] = None,
    damage: Annotated[
        bool, typer.Option("--damage", help="Also cut, cover and paint out the plates.")
    ] = False,
    jobs: shared.Jobs = None,
    as_json: Json = False,
) -> None:
    """Score the reader on labelled plates, by kind and region."""

    reader, labels = shared.open_reader(method, layout, model), read_labels(folder)
    check_outputs([sheet], shared.files_read(folder, labels, model))

    def for_each_label[Result](title: str, work: Callable[..., Result]) -> list[Result]:
        with (
            in_parallel(partial(work, model=reader.model, layout=layout), labels, jobs) as results,
            shared.tracked(results, len(labels), title) as tracked,
        ):
            return list(tracked)

    answers = for_each_label("Scoring", answer)
    damaged = damage_scores(for_each_label("Damaging", damaged_answers)) if damage else []
    unreadable = [each for each in answers if each.error]
    for each in unreadable:
        complain(f"{each.label.file}: {each.error}")
    # Those that are wrong even when folded come first.
    failures = sorted((a for a in answers if not a.exact), key=lambda a: (a.folded, a.label.kind))

    if as_json:
        wrong = [
            {"file": a.label.file, "label": a.label.text, "text": a.text}
            | {"confidence": round(a.confidence, 4), "error": a.error or None}
            for a in failures
        ]
        counts = list(map(asdict, scores(answers)))
        report = {"method": reader.method, "scores": counts, "failures": wrong}
        print(json.dumps(report | {"damage": list(map(asdict, damaged))}))
    else:
        _print_table(scores(answers))
        _print_damage(damaged)
    if sheet:
        write_file(sheet, contact_sheet(failures))
        complain(f"{sheet} shows {len(failures[:MOST_TILES]):,} of {len(failures):,} failures.")
    raise typer.Exit(int(bool(unreadable)))


def _print_table(scores: list[Score]) -> None:

    def shares(total: int, *counts: int) -> list[str]:
        return [f"{count / total:.1%}" if total else "-" for count in counts]

    numbers = ("images", "exact", "strict", "folded", "sure", "sure,\nexact", "ms")
    columns = [Column(name, justify="right") for name in numbers]
    table = Table("kind", "group", *columns, box=None, pad_edge=False)
    for score in scores:
        table.add_row(
            score.kind,
            plain(score.group),
            f"{score.images:,}",
            *shares(score.images, score.exact, score.strict, score.folded, score.sure),
            *shares(score.sure, score.sure_exact),
            f"{score.median_ms:.1f}",
        )
    Console(markup=False, emoji=False, highlight=False).print(table)
    print("", _LEGEND.format(SURE), sep="\n")


def _print_damage(scores: list[DamageScore]) -> None:
    for score in scores:
        wrong = f"{score.sure_and_wrong:,} of {score.images:,}"
        print(f"{score.damage}: {wrong} sure and wrong ({score.sure_and_wrong / score.images:.1%})")
