"""One visitor's photos. They stay in memory, within a budget, and are never shared."""

import base64
import io
import itertools
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import cv2
import numpy as np
from PIL import Image

from efslp.errors import InputError
from efslp.imaging.loading import load_image
from efslp.plates.files.batch import FileReading
from efslp.plates.files.boxes import around, fitted
from efslp.plates.reader import read_plates
from efslp.plates.results import Plate
from efslp.plates.somas import Somas, shipped
from efslp.plates.teaching.aligning import LabelledRow, align
from efslp.ui.memory import hold, photo_turn

MOST_PHOTOS = 100
MOST_UPLOAD_MB = 60
BUDGET_BYTES = 20 * 2**20
# Over the budget, the largest files are kept as JPEGs of about this size, so that all will fit.
_SHRUNK_BYTES = BUDGET_BYTES // MOST_PHOTOS
_SHRUNK_SIDES = (2000, 1600, 1280, 960, 640, 320)

_READING_BYTES = 100_000
_ids = itertools.count()


@dataclass(frozen=True)
class Reader:
    model: Somas
    layout: str = "auto"


def shipped_reader() -> Reader:
    return Reader(shipped("oriented"))


@dataclass(eq=False)
class Photo:
    name: str
    data: bytes = field(repr=False)
    id: int = field(default_factory=_ids.__next__)
    size: tuple[int, int] = (0, 0)  # the original's width and height
    shrunk: bool = False
    thumbnail: str = ""  # a data URL
    first_read: str = ""
    was_sure: bool = False
    text: str = ""  # what its owner says that the plate reads
    _reading: tuple[Reader, list[Plate]] | None = None
    _aligned: tuple[str, list[LabelledRow]] | None = None

    def __post_init__(self) -> None:
        self._keep(self.data)

    def _keep(self, data: bytes) -> None:
        self.data = data
        hold(self, len(data) + _READING_BYTES)

    @contextmanager
    def opened(self) -> Iterator[np.ndarray]:
        """The pixels, always at the original's size, so that boxes keep their meaning."""
        with photo_turn:
            image = load_image(self.data)
            yield cv2.resize(image, self.size) if self.shrunk else image

    def plates(self, reader: Reader) -> list[Plate]:
        """Read the photo, unless this reader was the last to do so."""
        if not self._reading or self._reading[0] != reader:
            with self.opened() as image:
                plates = read_plates(image, layout=reader.layout, model=reader.model)
                if not self.thumbnail:
                    self._first_look(image, plates[0] if plates else None)
            self._reading = reader, plates
        return self._reading[1]

    def rows(self, text: str) -> list[LabelledRow]:
        """Find the text's characters, unless this text was the last to be looked for."""
        if not self._aligned or self._aligned[0] != text:
            plates = self.plates(shipped_reader())
            with self.opened() as image:
                self._aligned = text, align(image, text, plates)
        return self._aligned[1]

    def _first_look(self, image: np.ndarray, plate: Plate | None) -> None:
        self.size, self.first_read = (image.shape[1], len(image)), plate.text if plate else ""
        self.text = self.text or self.first_read
        # A short reading may be only a part of the plate.
        self.was_sure = bool(plate and not plate.doubtful and len(plate.text) > 5)
        shown = around(image, plate.box, 0.4 if self.was_sure else 3) if plate else image
        self.thumbnail = data_url(shown)

    def shrink(self) -> None:
        with self.opened() as image:
            for side in _SHRUNK_SIDES:
                side = min(side, max(self.size))
                if len(data := _jpeg(fitted(image, side, side))) <= _SHRUNK_BYTES:
                    break
        self._keep(data)
        self.shrunk = True


@dataclass
class PhotoList:
    photos: list[Photo] = field(default_factory=list)
    waiting: deque[Photo] = field(default_factory=deque)  # uploaded, and not yet opened
    refused: list[FileReading] = field(default_factory=list)  # of the last upload
    chosen: Photo | None = None

    def receive(self, photos: list[Photo]) -> None:
        self.waiting.extend(photos)
        self.refused, self.chosen = [], None

    def take_next(self, reader: Reader) -> None:
        """Read a waiting file while it is still whole, and keep it, or note why not."""
        photo = self.waiting.popleft()
        try:
            if len(self.photos) >= MOST_PHOTOS:
                raise InputError(f"There is room for {MOST_PHOTOS} photos. Remove some first.")
            photo.plates(reader)
        except InputError as error:
            self.refused.append(FileReading(photo.name, error=str(error)))
            return
        self.photos.append(photo)
        self.chosen = self.chosen or photo
        while sum(len(each.data) for each in self.photos) > BUDGET_BYTES:
            max(self.photos, key=lambda each: len(each.data)).shrink()

    def remove(self, photos: list[Photo]) -> None:
        self.photos = [photo for photo in self.photos if photo not in photos]
        self.refused = []
        if self.chosen in photos:
            self.chosen = None

    def readings(self, reader: Reader) -> list[FileReading]:
        read = [FileReading(photo.name, tuple(photo.plates(reader))) for photo in self.photos]
        return read + self.refused


def data_url(image: np.ndarray, frame: tuple[int, int] = (260, 110)) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(_jpeg(fitted(image, *frame))).decode()


def _jpeg(image: np.ndarray) -> bytes:
    file = io.BytesIO()
    Image.fromarray(image).save(file, "JPEG", quality=75)
    return file.getvalue()
