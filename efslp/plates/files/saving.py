"""Save each photo's close-ups, and the photo with its boxes, in folders."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from efslp.errors import InputError
from efslp.files import write_file
from efslp.plates.files.boxes import around, as_jpeg, with_boxes
from efslp.plates.files.rows import FileReading

_SAVED_NAME = re.compile(r"-(plate\d+|boxes)\.jpg$")
_QUALITY = 92


def is_saved_picture(file: str, folders: list[Path]) -> bool:
    """Whether an earlier run put it in one of these folders, so that it is no photo to read."""
    return bool(_SAVED_NAME.search(file)) and any(
        Path(file).resolve().is_relative_to(folder.resolve()) for folder in folders
    )


@dataclass(frozen=True)
class PictureFolders:
    """They repeat the photos' own folders below `root`, which keeps two of one name apart."""

    crops: Path | None
    annotated: Path | None
    root: Path

    @classmethod
    def make(cls, crops: Path | None, annotated: Path | None, files: list[str]) -> Self:
        for folder in filter(None, (crops, annotated)):
            _make_folder(folder)
        root = os.path.commonpath([_absolute(file).parent for file in files] or [Path.cwd()])
        return cls(crops, annotated, Path(root))

    def save(self, reading: FileReading, image: np.ndarray) -> None:
        # Any other suffix stays in the name, as a.jpg and a.png may lie side by side.
        name = str(_absolute(reading.file).relative_to(self.root)).removesuffix(".jpg")
        if self.crops:
            for number, plate in enumerate(reading.plates, 1):
                _save(self.crops / f"{name}-plate{number}.jpg", around(image, plate.box))
        if self.annotated:
            _save(self.annotated / f"{name}-boxes.jpg", with_boxes(image, reading.plates))


def _absolute(file: str) -> Path:
    return Path(os.path.abspath(file))  # noqa: PTH100, as a link is to keep its own name


def _save(path: Path, picture: np.ndarray) -> None:
    _make_folder(path.parent)
    write_file(path, as_jpeg(picture, _QUALITY))


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error
