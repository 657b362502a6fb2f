"""What the reader returns. Boxes are (x, y, w, h) in the pixels of the image that it was given."""

import base64
import html
from dataclasses import dataclass, field, replace
from typing import Self

import cv2
import numpy as np

# A plate or a character below this confidence is shown as doubtful.
SURE = 0.9

Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Character:
    text: str  # two syllables where a Korean region's name is stacked in one place
    confidence: float
    runners_up: tuple[tuple[str, float], ...]
    box: Box

    @property
    def doubtful(self) -> bool:
        return self.confidence < SURE

    def moved(self, right: int, down: int) -> Self:
        return replace(self, box=_moved(self.box, right, down))


@dataclass(frozen=True, eq=False)
class RowView:
    """One row of a plate as the somas saw it. Each x is in pixels from the band's left edge."""

    band: np.ndarray  # straightened, grey, dark on light
    centres: np.ndarray  # the x of each window (`oriented`) or piece (`contour`) that was scored
    probabilities: np.ndarray  # a row for each of those, a column for each of alphabet.SHAPES
    characters: tuple[Character, ...]
    character_centres: tuple[float, ...]
    patterns: np.ndarray  # a row of memberships for each character


@dataclass(frozen=True, repr=False)
class Plate:
    text: str  # without separators, top row first
    confidence: float
    box: Box
    characters: tuple[Character, ...]
    layout: str
    rows: tuple[RowView, ...] = field(compare=False)
    alternatives: tuple[tuple[str, float], ...] = ()  # other texts, each with its chance
    doubts: tuple[str, ...] = ()  # why it is doubtful, in a few words each
    picture: np.ndarray | None = field(default=None, compare=False)  # a small RGB close-up
    colour: str | None = None  # whose density found it, where the paper's finder did

    @property
    def doubtful(self) -> bool:
        return self.confidence < SURE

    def moved(self, right: int, down: int) -> Self:
        """The same plate, with its boxes in a larger image."""

        def all_moved(characters: tuple[Character, ...]) -> tuple[Character, ...]:
            return tuple(each.moved(right, down) for each in characters)

        rows = tuple(replace(row, characters=all_moved(row.characters)) for row in self.rows)
        box = _moved(self.box, right, down)
        return replace(self, box=box, characters=all_moved(self.characters), rows=rows)

    def __repr__(self) -> str:
        doubts = f", doubts={self.doubts}" if self.doubts else ""
        return f"Plate({self.text!r}, confidence={self.confidence:.2f}, box={self.box}{doubts})"

    def _repr_html_(self) -> str:
        picture = ""
        if self.picture is not None:
            jpeg = cv2.imencode(".jpg", self.picture[..., ::-1])[1].tobytes()
            picture = f'<img src="data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}" alt="">'
        notes = html.escape(", ".join([f"{int(100 * self.confidence)}%", *self.doubts]))
        caption = f"<figcaption><b>{html.escape(self.text)}</b> {notes}</figcaption>"
        return f'<figure style="display:inline-block;margin:4px">{picture}{caption}</figure>'


class Plates(list[Plate]):
    """A list that a notebook shows as pictures."""

    def _repr_html_(self) -> str:
        return "".join(plate._repr_html_() for plate in self) or "No plate found."


def _moved(box: Box, right: int, down: int) -> Box:
    return box[0] + right, box[1] + down, box[2], box[3]
