"""Read many files, on every core. One that cannot be read costs only its own result."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from efslp.errors import InputError
from efslp.imaging.loading import SUFFIXES, load_image
from efslp.plates.files.pool import in_parallel as in_parallel
from efslp.plates.reader import read_plates
from efslp.plates.results import Plate
from efslp.plates.somas import Somas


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
