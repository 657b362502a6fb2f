"""`efslp read`: print the plates in photos."""

import json
from functools import partial
from typing import Annotated

import typer

from efslp.cli import plate_options as shared
from efslp.cli.output import Json, complain, plain
lazy from efslp.plates.files.batch import FileReading, find_images, in_parallel, read_file
lazy from efslp.plates.files.export import NO_PLATE, as_record, marked, percent
lazy from efslp.plates.layouts import check_layout


def read(
    names: Annotated[
        list[str], typer.Argument(metavar="FILE_OR_FOLDER...", help="Photos or crops of plates.")
    ],
    method: shared.Method = None,
    layout: shared.Layout = "auto",
    model: shared.Model = None,
    jobs: shared.Jobs = None,
    as_json: Json = False,
) -> None:
    """Read licence plates, and print a line for each."""

    check_layout(layout)
    shared.allow_hangul()
    job = partial(read_file, model=shared.open_model(method, model), layout=layout)
    files, failed = find_images(names), False
    with (
        in_parallel(job, files, jobs) as results,
        shared.tracked(results, len(files), "Reading") as readings,
    ):
        for reading in readings:
            if reading.error:
                failed = True
                complain(f"{reading.file}: {reading.error}")
            if as_json:
                print(json.dumps(as_record(reading)), flush=True)
            elif not reading.error:
                _print_plates(reading)
    raise typer.Exit(int(failed))


def _print_plates(reading: FileReading) -> None:

    for plate in reading.plates:
        doubts = [f"doubtful: {marked(plate)}"] * plate.doubtful
        fields = [plain(reading.file), plate.text, percent(plate.confidence), *doubts]
        print(*fields, sep="\t", flush=True)
    if not reading.plates:
        print(plain(reading.file), "", "", NO_PLATE, sep="\t", flush=True)
