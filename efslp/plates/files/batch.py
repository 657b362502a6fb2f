"""Find and read many files. One that cannot be read costs only its own result."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from efslp.errors import InputError
from efslp.files import read_bytes
from efslp.imaging.header import capture_time
from efslp.imaging.loading import MAX_FILE_BYTES, SUFFIXES, load_image
from efslp.plates.files.rows import FileReading, Row
from efslp.plates.reader import Model, read_box, read_plates
from efslp.plates.results import Box, Plate
from efslp.plates.somas import Somas
from efslp.wording import counted


@dataclass(frozen=True)
class Reader:
    """The options of `read_plates`. A worker opens a shipped model itself, so none is sent."""

    method: str = "oriented"
    layout: str = "auto"
    model: Model | None = None

    @classmethod
    def of(cls, model: Model, layout: str = "auto") -> Self:
        return cls(model.method if isinstance(model, Somas) else "contour", layout, model)

    def read(self, image: np.ndarray) -> list[Plate]:
        return read_plates(image, self.method, self.layout, self.model)

    def read_box(self, image: np.ndarray, box: Box) -> Plate | None:
        return read_box(image, box, self.method, self.layout, self.model)

    def fell_back(self, plate: Plate) -> bool:
        """Whether this is the paper's method, and its search by colour did not find the plate."""
        return self.method == "contour" and plate.colour is None

    def check(self) -> None:
        """Refuse a bad option once, before the work, and not for each file."""
        self.read(np.zeros((8, 8, 3), np.uint8))


def find_images(names: Iterable[str]) -> tuple[list[str], str]:
    """The files as they were named, with each folder replaced by the images in and below it.

    A folder that holds no image, or cannot be listed, stays in the list to be reported. The
    second result is a note of the files that were passed over, or "".
    """
    images, others = [], 0
    for name in names:
        files, unlisted = _files_below(name)
        found = [file for file in files if Path(file).suffix[1:].lower() in SUFFIXES]
        images += found + unlisted or [name]
        others += len(files) - len(found)
    note = f"Passed over {counted(others, 'file')} without an image's suffix."
    return images, note if others else ""


def _files_below(name: str) -> tuple[list[str], list[str]]:
    found: list[str] = []
    unlisted: list[OSError] = []
    for folder, folders, files in os.walk(name, onerror=unlisted.append):
        # Hidden files include the "._photo.jpg" notes that macOS leaves beside photos.
        folders[:] = sorted(each for each in folders if not each.startswith("."))
        found += [str(Path(folder, file)) for file in sorted(files) if not file.startswith(".")]
    return found, [error.filename for error in unlisted]


def read_file(
    file: str,
    reader: Reader,
    folder: Path = Path(),
    then: Callable[[FileReading, np.ndarray], None] | None = None,
) -> FileReading:
    """`file` is relative to `folder`. `then` is given the reading and the pixels, if there are any.

    The plates come without their rows and pictures, which are large.
    """
    try:
        with as_input_error():
            data = _contents(folder / file)
            image = load_image(data)
            rows = [Row(replace(plate, rows=(), picture=None)) for plate in reader.read(image)]
    except InputError as error:
        return FileReading(file, error=str(error))
    reading = FileReading(file, tuple(rows or [Row()]), taken=capture_time(data))
    if then:
        then(reading, image)
    return reading


@contextmanager
def as_input_error() -> Iterator[None]:
    """Whatever goes wrong with one image, the others are still to be read."""
    try:
        yield
    except InputError:
        raise
    except MemoryError:
        raise InputError("There is not enough memory for this image.") from None
    except Exception as error:
        raise InputError(f"The reader failed on this image: {error!r}") from error


def _contents(path: Path) -> bytes:
    if not os.path.isdir(path):  # noqa: PTH112, as Path.is_dir raises where it has no permission
        return read_bytes(path, MAX_FILE_BYTES)
    try:
        os.scandir(path).close()
    except OSError as error:
        raise InputError(f"The folder cannot be opened: {error.strerror}.") from error
    raise InputError("No image was found in this folder.")
