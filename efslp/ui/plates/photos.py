"""One photo of a visitor's: its pixels, what each reader made of it, and the visitor's checks."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

import numpy as np

from efslp.errors import InputError
from efslp.plates.alphabet import plate_text
from efslp.plates.files.batch import Reader
from efslp.plates.files.copies import KeptReading, KeptRow, SmallCopy, pixels_of, read_and_keep
from efslp.plates.files.rows import FileReading
from efslp.plates.results import Box
from efslp.ui.memory import hold, photo_turn

_MOST_READINGS = 5
_ROW_BYTES = 6000  # the Python objects of a plate and its characters


class Photo:
    def __init__(self, file: str, data: bytes, error: str = "") -> None:
        self.id = hashlib.sha256(ascii(file).encode() + data).hexdigest()[:32]
        self.file = self.name = file  # The list numbers the names of files that share one.
        self.error = error
        self.original: bytes | None = data
        self.copy: SmallCopy | None = None
        self.taken: datetime | None = None
        self.version = 0  # the list's, when this photo last changed
        self._readings: dict[Reader, tuple[KeptRow, ...]] = {}
        self._checked: tuple[KeptRow, ...] = ()  # Once there are any, no reader replaces them.
        self._empty = (KeptRow(),)

    @property
    def source(self) -> bytes | SmallCopy:
        return self.original or self.copy or b""

    @property
    def is_reduced(self) -> bool:
        return isinstance(source := self.source, SmallCopy) and not source.is_original

    @property
    def is_checked(self) -> bool:
        return bool(self._checked)

    @contextmanager
    def opened(self) -> Iterator[np.ndarray]:
        """The pixels, always at the original's size. Only one photo is open at a time."""
        with photo_turn:
            yield pixels_of(self.source)

    def preview(self) -> np.ndarray:
        """Enough pixels for a page, without the time that opening a large photo takes."""
        if self.copy and not self.copy.is_original:
            return pixels_of(self.copy.preview)
        with self.opened() as image:
            return image

    def awaits(self, reader: Reader) -> bool:
        return not (self.error or self._checked or reader in self._readings)

    def read(self, reader: Reader) -> tuple[KeptRow, ...]:
        """The rows as this reader reads them, whatever has been checked."""
        if reader not in self._readings:
            self.take(self._read_anew(reader), reader)
        return self._readings[reader]

    def _read_anew(self, reader: Reader) -> KeptReading:
        with photo_turn:
            return read_and_keep(self.source, reader)

    def rows(self, reader: Reader) -> tuple[KeptRow, ...]:
        """The rows of the table."""
        return self._empty if self.error else self._checked or self.read(reader)

    def reading(self, reader: Reader) -> FileReading:
        return FileReading(self.name, self.rows(reader), self.error, self.taken)

    def take(self, reading: KeptReading, reader: Reader) -> None:
        if not self._readings:
            self.copy, self.taken, self.error = reading.copy, reading.taken, reading.error
        readings = self._readings | {reader: reading.rows}
        if len(readings) > _MOST_READINGS:  # The first stays, as it was made from the original.
            del readings[list(readings)[1]]
        self._readings = readings
        hold(self, self.bytes_kept)

    def drop_original(self) -> None:
        self.original = None
        hold(self, self.bytes_kept)

    @property
    def bytes_kept(self) -> int:
        rows = [row for rows in self._readings.values() for row in rows]
        files = len(self.original or b"") + (len(self.copy.preview) if self.copy else 0)
        return files + sum(len(row.close_up) + len(row.packed_views) + _ROW_BYTES for row in rows)

    def check(self, row_id: str, typed: str | None) -> None:
        """Give a row its true text: "" for no plate, or None to take the check back."""
        for rows in (self._checked, *self._readings.values()):
            if any(row.id == row_id for row in rows):
                break
        else:
            raise InputError("This row is no longer in the list.")
        text = None if typed is None else plate_text(typed)
        rows = tuple(replace(row, typed=text) if row.id == row_id else row for row in rows)
        self._checked = rows if any(row.typed is not None or row.drawn for row in rows) else ()

    def add_box(self, box: Box, reader: Reader) -> KeptRow:
        """Read a plate that someone has boxed. It replaces the unchecked rows that it overlaps."""
        with self.opened() as image:
            new = KeptRow.of(image, reader.read_box(image, box), box)
        kept = [
            row
            for row in self.rows(reader)
            if row.box and (row.typed is not None or not _overlap(row.box, box))
        ]
        if typed := [row.typed for row in self.rows(reader) if row.typed and not row.box]:
            new = replace(new, typed=typed[0])
        self._checked = (*kept, new)
        return new


class Sample(Photo):
    """What a shipped method makes of it is worked out once for all visitors."""

    def _read_anew(self, reader: Reader) -> KeptReading:
        is_shipped = reader.model is None
        return _read_sample(self.source, reader) if is_shipped else super()._read_anew(reader)


_read_sample = lru_cache(64)(read_and_keep)


def _overlap(one: Box, other: Box) -> bool:
    return all(
        one[axis] < other[axis] + other[axis + 2] and other[axis] < one[axis] + one[axis + 2]
        for axis in (0, 1)
    )
