"""Read many files into a pandas table."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

lazy import pandas as pd

from efslp.errors import InputError
from efslp.files import FilePath
from efslp.plates.files.batch import Reader, find_images, read_file
from efslp.plates.files.export import COLUMNS, cells
from efslp.plates.files.pool import in_parallel
from efslp.plates.reader import Model

_PROGRESS_SECONDS = 0.5


def read_files(
    paths: FilePath | Iterable[FilePath],
    method: str = "oriented",
    layout: str = "auto",
    model: Model | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Read a folder, a file or a list of them, and return a row for each plate.

    A file with no plate, or that cannot be opened, keeps a row. Without `workers`,
    `joblib.parallel_config` decides where the work runs, or else every core is used.
    """
    try:
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        names = [str(Path(path)) for path in listed]
    except TypeError:
        raise InputError("Give a path or a list of paths. For pixels, use read_plates.") from None
    reader = Reader(method, layout, model)
    reader.check()
    files, note = find_images(names)
    if note and progress:
        print(note, file=sys.stderr)
    # A cluster's workers have working folders of their own.
    job = partial(read_file, reader=reader, folder=Path.cwd())
    with in_parallel(job, files, workers) as readings:
        rows = list(cells(_counted_aloud(readings, len(files)) if progress else readings))
    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)


def _counted_aloud[Item](items: Iterable[Item], total: int) -> Iterator[Item]:
    """One line that rewrites itself, which a notebook shows as well as a terminal."""
    started = last = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - last > _PROGRESS_SECONDS or (done == total and last > started):
            last, end = time.monotonic(), "\n" * (done == total)
            print(f"\rRead {done:,} of {total:,} files", end=end, file=sys.stderr, flush=True)
