"""Read many files, on every core. One that cannot be read costs only its own result."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
lazy from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
lazy from multiprocessing import parent_process

import cv2
lazy from threadpoolctl import threadpool_limits

from efslp.errors import InputError
from efslp.imaging.loading import SUFFIXES, load_image
from efslp.plates.reader import read_plates
from efslp.plates.results import Plate
from efslp.plates.somas import Somas

# Each worker holds a whole photo, so their number bounds the memory.
MOST_WORKERS = 8
_FEWEST_TO_SHARE = 4
_job: Callable[[Any], Any]  # set in each worker, so that a model is sent to it only once


@dataclass(frozen=True)
class FileReading:
    file: str
    plates: tuple[Plate, ...] = ()
    error: str = ""


def find_images(names: Iterable[str]) -> list[str]:
    """The files as they were named, with each folder replaced by the images in and below it.

    A folder that holds no image, or cannot be listed, stays in the list to be reported.
    """
    return [file for name in names for file in _images_below(name) or [name]]


def _images_below(name: str) -> list[str]:
    found: list[str] = []
    unlisted: list[OSError] = []
    for folder, folders, files in os.walk(name, onerror=unlisted.append):
        # Hidden files include the "._photo.jpg" notes that macOS leaves beside photos.
        folders[:] = sorted(each for each in folders if not each.startswith("."))
        found += [
            str(Path(folder, file))
            for file in sorted(files)
            if not file.startswith(".") and Path(file).suffix[1:].lower() in SUFFIXES
        ]
    return found + [error.filename for error in unlisted]


def read_file(file: str, model: Somas, layout: str = "auto") -> FileReading:
    """The plates come without their `rows`, which are large."""
    if os.path.isdir(file):  # noqa: PTH112, as Path.is_dir raises where it has no permission
        return FileReading(file, error="No image was found in this folder.")
    try:
        plates = read_plates(load_image(file), layout=layout, model=model)
    except InputError as error:
        return FileReading(file, error=str(error))
    return FileReading(file, tuple(replace(plate, rows=()) for plate in plates))


@contextmanager
def in_parallel[Item, Result](
    job: Callable[[Item], Result], items: Sequence[Item], workers: int | None = None
) -> Iterator[Iterator[Result]]:
    """Give the results in order, as they come. Leaving the block drops the work that is left.

    The workers are processes, as the reader's many small steps would queue for Python's lock.
    """
    workers = min(workers or min(_usable_cores(), MOST_WORKERS), len(items))
    if workers <= 1 or len(items) < _FEWEST_TO_SHARE:
        yield map(job, items)
        return

    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(job,))
    try:
        yield pool.map(_work, items, chunksize=min(1 + len(items) // (50 * workers), 4))
    except BrokenProcessPool:
        raise InputError("A worker died, perhaps short of memory. Try --jobs 1.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker(job: Callable[[Any], Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()

    threadpool_limits(1)
    cv2.setNumThreads(1)


def _end_with_parent() -> None:

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(item: object) -> Any:
    return _job(item)
