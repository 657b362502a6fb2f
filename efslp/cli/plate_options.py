"""What `efslp read`, `evaluate` and `teach` have in common."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Option
lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress

from efslp.errors import InputError
lazy from efslp.plates.files.batch import Reader
lazy from efslp.plates.reader import load_model
lazy from efslp.tables.labels import Label


def _quiet_clean_up(jobs: int | None) -> int | None:
    """If the command is killed, a process of joblib's frees its locks. It need not say so."""
    filters = [os.environ.get("PYTHONWARNINGS"), "ignore:resource_tracker:UserWarning"]
    os.environ["PYTHONWARNINGS"] = ",".join(filter(None, filters))
    return jobs


Method = Annotated[
    str | None, Option(help="oriented, or the paper's method, contour.", show_default="oriented")
]
Layout = Annotated[str, Option(help="auto, free, or a place to favour, such as korea or germany.")]
Model = Annotated[
    Path | None, Option(help="A reader from efslp teach, or a network trained on 32x32 contours.")
]
Jobs = Annotated[
    int | None,
    Option(
        min=1,
        max=61,
        help="How many files to read at once.",
        show_default="one a core, to 8",
        callback=_quiet_clean_up,
    ),
]


def open_reader(method: str | None, layout: str, file: Path | None) -> Reader:
    try:
        model = None if file is None else load_model(file)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    reader = Reader(method or "oriented", layout) if model is None else Reader.of(model, layout)
    if method not in (None, reader.method):
        raise InputError(f"{file} is a model for the method {reader.method}, not {method}.")
    reader.check()
    return reader


def files_read(folder: Path, labels: Iterable[Label], model: Path | None) -> list[Path]:
    """What a command on a labelled folder must not write over."""
    tables = folder.glob("*.[cC][sS][vV]")
    return [*tables, *(label.path for label in labels), *filter(None, [model])]


@contextmanager
def tracked[Item](items: Iterable[Item], total: int, title: str) -> Iterator[Iterable[Item]]:
    """The items, with a progress bar below whatever is printed, if stderr is a terminal."""
    if total < 2 or not sys.stderr.isatty():
        yield items
        return

    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as progress:
        yield progress.track(items, total, description=title)
