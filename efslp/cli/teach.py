"""`efslp teach`: train the reader on a folder of labelled plates."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Option
lazy from rich.console import Console

from efslp.cli import plate_options as shared
from efslp.cli.output import Json, complain, plain
from efslp.files import check_outputs
lazy from efslp.plates import teaching
lazy from efslp.plates.teaching.aligning import Unteachable
lazy from efslp.tables.labels import read_labels


def teach(
    folder: Annotated[Path, typer.Argument(help="A folder of images with a labels.csv.")],
    save: Annotated[Path | None, Option(help="Write the model to this file.")] = None,
    from_scratch: Annotated[
        bool, Option("--from-scratch", help="Train new somas on 32x32 contours, as in the paper.")
    ] = False,
    held_out: Annotated[float, Option(help="The share of the plates to test on.")] = 0.2,
    seed: Annotated[int, Option(min=0, max=2**32 - 1, help="Seeds the split and training.")] = 0,
    jobs: shared.Jobs = None,
    as_json: Json = False,
) -> None:
    """Teach the reader your plates, and compare its accuracy before and after."""

    listed = read_labels(folder)
    check_outputs([save], shared.files_read(folder, listed, None))
    labels = [label for label in listed if label.kind != "glyph"]
    if len(labels) < len(listed):
        complain(f"note: {len(listed) - len(labels):,} single glyphs are left out.")
    plates = [teaching.Corrected(label.path, label.text, label.box) for label in labels]
    with Console(stderr=True).status("Teaching"):
        taught = teaching.teach(plates, from_scratch, held_out, seed, jobs)
    skipped = [{"file": labels[i].file, "why": str(why)} for i, why in taught.skipped.items()]
    for each in skipped:
        complain("{file}: {why}".format(**each))
    if taught.unseen:
        complain(f"note: no training plate shows {' '.join(taught.unseen)}.")
    if save:
        taught.model.save(save)

    if as_json:
        report = {"method": taught.model.method, "trained_on": taught.trained_on}
        scores = {"before": asdict(taught.before), "after": asdict(taught.after)}
        print(json.dumps(report | scores | {"skipped": skipped}))
    else:
        print(f"Trained on {taught.trained_on:,} plates; {taught.after.plates:,} held out.")
        for name, score in (("Before", taught.before), ("After", taught.after)):
            if score.plates:
                right = f"{score.right:,} of {score.plates:,} right"
                print(f"{name}: {right}; character errors: {score.character_errors:,}.")
        print(plain(f"Saved {save}.") if save else "Add --save FILE to keep the model.")
    raise typer.Exit(int(not all(isinstance(why, Unteachable) for why in taught.skipped.values())))
