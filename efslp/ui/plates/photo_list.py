"""One visitor's photos, for every page. They stay in memory, and are never shared.

The page and the requests in routes.py use a list from several threads. So a change takes the lock
and replaces the dictionary, which can then be read without it.
"""

import secrets
import threading
from collections import Counter
from collections.abc import Iterable
from functools import partial
from weakref import WeakValueDictionary

import streamlit as st

from efslp.errors import InputError
from efslp.imaging.header import pixel_count
from efslp.plates.files.batch import Reader
from efslp.plates.files.copies import SmallCopy, read_and_keep
from efslp.plates.files.pool import in_parallel, workers_for
from efslp.plates.files.rows import FileReading
from efslp.ui.memory import photo_turn
from efslp.ui.plates.photos import Photo

MOST_PHOTOS = 2000
MOST_BYTES = 300 * 2**20
ORIGINALS_BYTES = 20 * 2**20  # Older photos are kept only as small copies.
AT_ONCE = 48
_MOST_PIXELS_FOR_WORKERS = 50_000_000  # Larger photos are opened one at a time.

by_token: WeakValueDictionary[str, PhotoList] = WeakValueDictionary()


def my_photos() -> PhotoList:
    if "photo-list" not in st.session_state:
        st.session_state["photo-list"] = PhotoList()
    return st.session_state["photo-list"]


class PhotoList:
    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(32)  # which the visitor's browser shows to routes.py
        self.reader = Reader()
        self.chosen: Photo | None = None
        self.shows_table = False
        self.removed: list[Photo] = []  # by the last removal, which can be undone
        self.version = self.rebuilt = 0  # counts changes; the last that touched the whole table
        self._by_id: dict[str, Photo] = {}
        self._before_removal: list[str] = []
        self._lock = threading.RLock()
        by_token[self.token] = self

    @property
    def files(self) -> list[Photo]:
        """With those that could not be opened."""
        return list(self._by_id.values())

    @property
    def photos(self) -> list[Photo]:
        return [photo for photo in self.files if not photo.error]

    def __contains__(self, photo: Photo) -> bool:
        return self._by_id.get(photo.id) is photo

    def __getitem__(self, photo_id: str) -> Photo:
        if photo_id not in self._by_id:
            raise InputError("This photo is no longer in the list.")
        return self._by_id[photo_id]

    def add(self, photos: list[Photo], total: int = 0, choose: bool = True) -> list[Photo]:
        """Read and keep the photos, which may be a part of `total`. Returns those that are new."""
        known = {photo.id for photo in self.photos}
        new = {photo.id: photo for photo in photos if photo.id not in known}
        kept = sum(photo.bytes_kept for photo in self.files)
        if len(self._by_id | new) > MOST_PHOTOS or kept > MOST_BYTES:
            limits = f"{MOST_PHOTOS:,} photos, or {MOST_BYTES // 2**20} MB of small copies"
            raise InputError(f"The list is full: it holds {limits}. Download it, then remove some.")
        self._read(list(new.values()), self.reader, total)
        with self._lock:
            self._replace(self._by_id | new)
            self.touch(new.values())
            opened = [self[photo.id] for photo in photos if not self[photo.id].error]
            if choose and opened:
                self.chosen, self.shows_table = opened[0], max(total, len(photos)) > 1
            self._drop_originals()
        return list(new.values())

    def use(self, reader: Reader) -> None:
        """Rows that no one has checked are this reader's from now on."""
        with self._lock:
            if reader != self.reader:
                self.reader = reader
                self._rebuild()

    def read_more(self) -> int:
        """Read some of the photos that the reader has not seen, and return how many are left."""
        reader = self.reader
        waiting = [photo for photo in self.files if photo.awaits(reader)]
        self._read(waiting[:AT_ONCE], reader, len(waiting))
        self.touch(waiting[:AT_ONCE])
        return len(waiting[AT_ONCE:])

    def readings(self) -> list[FileReading]:
        while self.read_more():
            pass
        return [photo.reading(self.reader) for photo in self.files]

    def remove(self, photos: Iterable[Photo]) -> None:
        with self._lock:
            if gone := {photo.id: photo for photo in photos if photo in self}:
                self.removed, self._before_removal = list(gone.values()), list(self._by_id)
                self._replace({key: each for key, each in self._by_id.items() if key not in gone})
                if self.chosen in self.removed:
                    self.chosen = None
                self._rebuild()

    def undo_removal(self) -> None:
        with self._lock:
            # A photo may have been uploaded again since. The checked one of the two stays.
            checked = {photo.id: photo for photo in self.files if photo.is_checked}
            found = self._by_id | {photo.id: photo for photo in self.removed} | checked
            self._replace({key: found[key] for key in [*self._before_removal, *found]})
            self.removed, self._before_removal = [], []
            self.chosen = self.chosen and found.get(self.chosen.id, self.chosen)
            self._rebuild()

    def touch(self, photos: Iterable[Photo]) -> None:
        """Note that the browser's table is out of date for these."""
        with self._lock:
            for photo in photos:
                photo.version = self.version + 1
            self.version += 1

    def _rebuild(self) -> None:
        self.version = self.rebuilt = self.version + 1

    def _replace(self, by_id: dict[str, Photo]) -> None:
        seen: Counter[str] = Counter()
        for photo in by_id.values():
            seen[photo.file] += 1
            photo.name = (
                f"{photo.file} ({seen[photo.file]})" if seen[photo.file] > 1 else photo.file
            )
        self._by_id = by_id

    def _drop_originals(self) -> None:
        kept = 0
        for photo in reversed(self.files):
            kept += len(photo.original or b"")
            if (
                photo.original
                and photo is not self.chosen
                and (photo.error or kept > ORIGINALS_BYTES)
            ):
                photo.drop_original()

    @staticmethod
    def _read(photos: list[Photo], reader: Reader, total: int) -> None:
        if not (photos := [photo for photo in photos if not photo.error]):
            return
        sources = [photo.source for photo in photos]
        is_huge = max(map(_pixels, sources)) > _MOST_PIXELS_FOR_WORKERS
        workers = 1 if is_huge else workers_for(total)
        job = partial(read_and_keep, reader=reader)
        with photo_turn, in_parallel(job, sources, workers) as readings:
            for photo, reading in zip(photos, readings, strict=True):
                photo.take(reading, reader)


def _pixels(source: bytes | SmallCopy) -> int:
    return source.size[0] * source.size[1] if isinstance(source, SmallCopy) else pixel_count(source)
