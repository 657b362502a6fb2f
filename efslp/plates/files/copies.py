"""Read a photo, and keep only what checking and teaching need: its close-ups and a preview."""

import pickle
import secrets
import zlib
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

import cv2
import numpy as np

from efslp.errors import InputError
from efslp.imaging.header import capture_time
from efslp.imaging.loading import load_image
from efslp.plates.files.batch import Reader, as_input_error
from efslp.plates.files.boxes import as_jpeg, shrunk
from efslp.plates.files.rows import Row
from efslp.plates.results import Box, Plate

_USUAL_LENGTH = 7  # characters
_CLOSE_UP_SIDE = 480
_CLOSE_UP_QUALITY = 85
# The longest side and the most bytes. A plate that was missed is yet to be read from the preview.
_SURE_PREVIEW, _DOUBTFUL_PREVIEW = (800, 50_000), (1600, 150_000)


@dataclass(frozen=True)
class KeptRow(Row):
    close_up: bytes = field(default=b"", repr=False)  # a JPEG, of all the photo if there is no box
    packed_views: bytes = field(default=b"", repr=False)
    id: str = field(default_factory=lambda: secrets.token_hex(16))

    @classmethod
    def of(cls, image: np.ndarray, plate: Plate | None, drawn: Box | None = None) -> Self:
        part, packed = image[_surroundings(Row(plate, drawn))], b""
        close_up = as_jpeg(shrunk(part, _CLOSE_UP_SIDE), _CLOSE_UP_QUALITY)
        if plate:
            # Nearly all the probabilities round to zero, so the views pack to a tenth.
            views = [
                replace(view, probabilities=view.probabilities.round(3), patterns=view.patterns[:0])
                for view in plate.rows
            ]
            packed = zlib.compress(pickle.dumps(tuple(views)), 1)
            plate = replace(plate, rows=(), picture=None)
        return cls(plate, drawn, close_up=close_up, packed_views=packed)

    def plate_with_views(self) -> Plate:
        assert self.plate
        return replace(self.plate, rows=pickle.loads(zlib.decompress(self.packed_views)))


@dataclass(frozen=True)
class SmallCopy:
    size: tuple[int, int]  # the original's width and height
    preview: bytes = field(repr=False)
    rows: tuple[KeptRow, ...] = ()  # for their close-ups
    is_original: bool = False

    @classmethod
    def of(cls, data: bytes, image: np.ndarray, rows: tuple[KeptRow, ...]) -> Self:
        size = image.shape[1], len(image)
        side, most = _DOUBTFUL_PREVIEW if any(row.doubtful for row in rows) else _SURE_PREVIEW
        if len(data) <= most:
            return cls(size, data, is_original=True)
        while len(preview := as_jpeg(shrunk(image, side))) > most:
            side = min(side, max(size)) * 3 // 4
        return cls(size, preview, tuple(row for row in rows if row.box))

    def pixels(self) -> np.ndarray:
        """At the original's size, so that boxes keep their meaning, and sharp where plates are."""
        image = cv2.resize(load_image(self.preview), self.size)
        for row in self.rows:
            part = image[_surroundings(row)]
            part[:] = cv2.resize(load_image(row.close_up), part.shape[1::-1])
        return image


@dataclass(frozen=True)
class KeptReading:
    rows: tuple[KeptRow, ...] = field(default_factory=lambda: (KeptRow(),))
    copy: SmallCopy | None = None
    taken: datetime | None = None
    error: str = ""


def read_and_keep(source: bytes | SmallCopy, reader: Reader) -> KeptReading:
    """`source` is a file's bytes, or what an earlier call kept of it."""
    try:
        with as_input_error():
            image = pixels_of(source)
            plates: list[Plate | None] = [*reader.read(image)] or [None]
            rows = tuple(KeptRow.of(image, plate) for plate in plates)
            if isinstance(source, SmallCopy):
                return KeptReading(rows, source)
            return KeptReading(rows, SmallCopy.of(source, image, rows), capture_time(source))
    except InputError as error:
        return KeptReading(error=str(error))


def pixels_of(source: bytes | SmallCopy) -> np.ndarray:
    return source.pixels() if isinstance(source, SmallCopy) else load_image(source)


def _surroundings(row: Row) -> tuple[slice, slice]:
    """Enough to show what the reader may have left out, which is more after a short reading."""
    if row.box is None:
        return slice(None), slice(None)
    x, y, width, height = row.box
    above = round(0.55 * min(height, 0.3 * width)) + 1
    missing = _USUAL_LENGTH - len(row.read_as) if row.plate and row.plate.doubtful else 0
    beside = max(2 * above, missing * width // max(len(row.read_as), 2))
    rows = slice(max(y - above, 0), y + height + above)
    return rows, slice(max(x - beside, 0), x + width + beside)
