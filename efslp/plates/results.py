"""What the reader returns. Boxes are (x, y, w, h) in the pixels of the image that it was given."""

from dataclasses import dataclass, field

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


@dataclass(frozen=True, eq=False)
class RowView:
    """One row of a plate as the somas saw it. Each x is in pixels from the band's left edge."""

    band: np.ndarray  # straightened, grey, dark on light
    centres: np.ndarray  # the x of each window (`oriented`) or piece (`contour`) that was scored
    probabilities: np.ndarray  # a row for each of those, a column for each of alphabet.SHAPES
    characters: tuple[Character, ...]
    character_centres: tuple[float, ...]
    patterns: np.ndarray  # a row of memberships for each character


@dataclass(frozen=True)
class Plate:
    text: str  # without separators, top row first
    confidence: float
    box: Box
    characters: tuple[Character, ...]
    layout: str
    rows: tuple[RowView, ...] = field(repr=False, compare=False)

    @property
    def doubtful(self) -> bool:
        return self.confidence < SURE
