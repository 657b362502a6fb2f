"""`efslp read`: print the plates in photos, and save them as a table or as pictures."""

import json
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from efslp.cli import plate_options as shared
from efslp.cli.output import Json, complain, plain
from efslp.files import check_outputs, write_file
from efslp.wording import counted
lazy from efslp.plates.files.batch import find_images, read_file
lazy from efslp.plates.files.export import append_csv, as_record, as_xlsx, bracketed, percent
lazy from efslp.plates.files.pool import in_parallel
lazy from efslp.plates.files.rows import NO_PLATE, FileReading
lazy from efslp.plates.files.saving import PictureFolders, is_saved_picture


def read(
    names: Annotated[
        list[str], typer.Argument(metavar="FILE_OR_FOLDER...", help="Photos or crops of plates.")
    ],
    method: shared.Method = None,
    layout: shared.Layout = "auto",
    model: shared.Model = None,
    csv: Annotated[Path | None, Option(help="Write the table to this file, row by row.")] = None,
    xlsx: Annotated[Path | None, Option(help="Write the table to this workbook.")] = None,
    crops: Annotated[Path | None, Option(help="Save each plate's close-up in this folder.")] = None,
    annotated: Annotated[
        Path | None, Option(help="Save each photo with its boxes in this folder.")
    ] = None,
    jobs: shared.Jobs = None,
    as_json: Json = False,
) -> None:
    """Read licence plates, and print a line for each."""
    reader = shared.open_reader(method, layout, model)
    files, note = find_images(names)
    if note:
        complain(f"note: {note}")
    check_outputs([csv, xlsx], [*files, *filter(None, [model])])
    job = partial(read_file, reader=reader)
    if folders := list(filter(None, (crops, annotated))):
        files = [file for file in files if not is_saved_picture(file, folders)]
        job = partial(job, then=PictureFolders.make(crops, annotated, files).save)
    if not any(Path(name).exists() for name in names):
        csv = xlsx = None  # A mistyped name must not cost the table of an earlier run.

    failed, fell_back, kept = False, 0, list[FileReading]()
    with ExitStack() as stack:
        if xlsx:  # A workbook cannot grow row by row, so it is written however the run ends.
            stack.callback(lambda: write_file(xlsx, as_xlsx(kept)) if kept else None)
        results = stack.enter_context(in_parallel(job, files, jobs))
        readings = stack.enter_context(shared.tracked(results, len(files), "Reading"))
        for index, reading in enumerate(readings):
            if csv:
                append_csv(csv, reading, first=index == 0)
            if xlsx:
                kept.append(reading)
            fell_back += any(map(reader.fell_back, reading.plates))
            if reading.error:
                failed = True
                complain(f"{reading.file}: {reading.error}")
            if as_json:
                print(json.dumps(as_record(reading)), flush=True)
            elif not reading.error:
                _print_plates(reading)
    if fell_back:
        photos = counted(fell_back, "photo")
        complain(f"note: In {photos}, the paper's method fell back on our finder.")
    raise typer.Exit(int(failed))


def _print_plates(reading: FileReading) -> None:
    for row in reading.rows:
        fields = ["", "", NO_PLATE]
        if plate := row.plate:
            doubts = [f"doubtful: {bracketed(plate)}", row.why] * plate.doubtful
            fields = [plate.text, percent(plate.confidence), *doubts]
        print(*map(plain, [reading.file, *fields]), sep="\t", flush=True)
