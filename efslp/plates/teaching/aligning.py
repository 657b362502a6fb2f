"""Find where each character of a known text stands in a picture, even if the reader cannot.

Every row that might be the plate's is straightened, and the text is laid along it where the somas
and the ink agree best. The row that takes the text best wins.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, permutations

import cv2
import numpy as np

from efslp.errors import InputError
from efslp.imaging.oriented import CHARACTER_HEIGHT, PITCH, oriented_edges, window_centres, windows
from efslp.plates.alphabet import REGIONS, SHAPES, UNREAD, plate_text, shapes_of
from efslp.plates.finding.chains import candidate_rows
from efslp.plates.finding.plates import to_grey
from efslp.plates.layouts import LONGEST
from efslp.plates.reader import read_plates
from efslp.plates.reading.rows import BOTTOM, TOP, Pyramid
from efslp.plates.reading.segmenting import pieces
from efslp.plates.results import Plate
from efslp.plates.somas import shipped

SHORTEST = 3
_WINDOWS_ON_A_CHARACTER = 2.5
# What speaks for a character at a place, beside the somas' probability for that very character.
_FOR_ANY_CHARACTER, _FOR_INK, _FOR_NOTHING = 0.1, 0.15, 0.001
_FOR_SIZE = 0.8
_SECOND_ROW, _LEFT_OVER = -2.0, -2.0  # log odds; the second of a character that the text leaves out
# The mean log odds of a character, below which the text is taken not to be in the picture.
_CREDIBLE = -1.8


class Unteachable(InputError):
    """The file is sound, but its plate cannot be learned."""


@dataclass(frozen=True, eq=False)
class LabelledRow:
    band: np.ndarray
    shapes: list[str]
    centres: np.ndarray
    log_odds: float


def clean_text(typed: str) -> str:
    """Capitals without separators, or Unteachable if no reader could give this text."""
    text = plate_text(typed)
    if unknown := [c for c in text if c == UNREAD or shapes_of(c)[0] not in SHAPES]:
        raise Unteachable(f"The reader has no place for the character {unknown[0]}.")
    if not SHORTEST <= len(text) <= LONGEST:
        raise Unteachable(f"A plate must have {SHORTEST} to {LONGEST} characters.")
    return text


def align(image: np.ndarray, text: str, plates: list[Plate] | None = None) -> list[LabelledRow]:
    """The plate's rows, top first, or Unteachable. `plates` saves reading the image again."""
    plates = read_plates(image) if plates is None else plates
    # A Korean region's two syllables may share one place.
    spellings = [list(text)] + [[text[:2], *text[2:]]] * (text[:2] in REGIONS)
    fits = [
        ([row.lay(part) for row, part in zip(rows, parts, strict=True)], height)
        for rows, height in _arrangements(image, plates)
        for spelling in spellings
        for parts in _splits(spelling, len(rows))
    ]
    # On a plate, the small print is not the number.
    ranks = [_credibility(rows) + _FOR_SIZE * np.log(height + 1) for rows, height in fits]
    if not fits or _credibility(best := fits[int(np.argmax(ranks))][0]) < _CREDIBLE:
        raise Unteachable("This text was not found in the picture. Check it, or crop closer.")
    return list(map(_trimmed, best))


def _credibility(rows: list[LabelledRow]) -> float:
    log_odds = sum(row.log_odds for row in rows) + _SECOND_ROW * (len(rows) - 1)
    return log_odds / sum(len(row.shapes) for row in rows)


def _splits(spelling: list[str], rows: int) -> list[list[list[str]]]:
    """Every way to share the characters among the rows."""
    return [
        [spelling[start:end] for start, end in pairwise([0, *breaks, len(spelling)])]
        for breaks in combinations(range(1, len(spelling)), rows - 1)
    ]


class _Scored:
    """A band, with the evidence for characters at each place along it."""

    def __init__(self, band: np.ndarray) -> None:
        self.band = band
        self.seen = shipped("oriented").probabilities(windows(oriented_edges(band)))
        self.x = window_centres(len(self.seen))
        self.ink, self.ink_centre = np.zeros_like(self.x), self.x.copy()
        for left, _, width, height in pieces(band):
            centre = left + width / 2
            misfit = max(CHARACTER_HEIGHT - height - 3, 0) / 3 + max(0.55 * PITCH - width, 0) / 5
            ink = np.exp(-misfit - ((self.x - centre) / 2.5) ** 2)
            self.ink_centre[ink > np.maximum(self.ink, 0.3)] = centre
            self.ink = np.maximum(self.ink, ink)
        # In the wrong polarity the gaps look like ink, but so does the ground above and below.
        margins = band[[TOP - 2, BOTTOM + 1]].mean(axis=0) - band[TOP:BOTTOM].mean(axis=0)
        self.ink *= np.where(np.interp(self.x, np.arange(len(margins)), margins) > 0, 1, 0.1)
        # The somas may take a strange character for another script's. Beside one that they do
        # see, its ink is enough.
        presence = 1 - self.seen[:, 0]
        self.presence = np.maximum(presence, self.ink * presence.max())

    def lay(self, characters: list[str]) -> LabelledRow:
        """The likeliest places for the characters, in order, by dynamic programming."""
        pitches = (self.x[:, None] - self.x) / PITCH
        steps = -12 * np.maximum(0.8 - pitches, 0) - 1.5 * np.maximum(pitches - 1.15, 0)
        steps[pitches < 0.45] = -np.inf
        columns = [[SHAPES.index(shape) for shape in shapes_of(c)] for c in characters]
        anything = _FOR_ANY_CHARACTER * self.presence + _FOR_INK * self.ink + _FOR_NOTHING
        odds = [np.log(self.seen[:, each].sum(axis=1) + anything) for each in columns]
        totals, sources = odds[0], []
        for here in odds[1:]:
            sources.append((totals + steps).argmax(axis=1))
            totals = (totals + steps).max(axis=1) + here
        places = [int(totals.argmax())]
        for source in reversed(sources):
            places.insert(0, source[places[0]])
        # A 1 or an I is taken for a bare stroke only if the somas say so.
        shapes = [
            SHAPES[each[-1] if self.seen[place, each[-1]] > 0.5 else each[0]]
            for place, each in zip(places, columns, strict=True)
        ]
        centres = self.ink_centre[places]
        distance = np.abs(self.x[:, None] - centres).min(axis=1)
        beside = (distance > 0.4 * PITCH) & (distance < 3 * PITCH)
        left_over = self.presence[beside].sum() / _WINDOWS_ON_A_CHARACTER
        return LabelledRow(self.band, shapes, centres, float(totals.max() + _LEFT_OVER * left_over))


def _arrangements(image: np.ndarray, plates: list[Plate]) -> Iterator[tuple[list[_Scored], float]]:
    """One row, or several with the top one first, and the height of the characters in the picture.

    First come the rows that were read, then those that were only located.
    """
    for plate in plates:
        read = [_Scored(row.band) for row in plate.rows]
        heights = [min(c.box[3] for c in row.characters) for row in plate.rows]
        yield read, max(heights)
        if len(read) > 1:
            yield from (([row], height) for row, height in zip(read, heights, strict=True))
    pyramid, located = Pyramid(to_grey(image)), {}
    for row in candidate_rows(pyramid):
        band = pyramid.band(row, *pyramid.reach(row, 8))
        located[row] = _Scored(band)
        yield [located[row]], row.height
        # Where characters come in parts, the locator takes too short a pitch.
        yield from (([_Scored(_stretched(band, by))], row.height) for by in (0.6, 0.8))
    for upper, lower in permutations(located, 2):
        (left, top, right, bottom), below = upper.box(0, upper.length), lower.box(0, lower.length)
        is_above = top + 0.8 * upper.height < below[1] < bottom + 0.6 * lower.height
        if is_above and upper.dark == lower.dark and left < below[2] and below[0] < right:
            yield [located[upper], located[lower]], (upper.height + lower.height) / 2


def _stretched(band: np.ndarray, by: float) -> np.ndarray:
    width = max(round(by * band.shape[1]), 2 * PITCH)
    return cv2.resize(band, (width, len(band)), interpolation=cv2.INTER_AREA)


def _trimmed(row: LabelledRow) -> LabelledRow:
    """At the usual pitch, and with little beyond the text, where another plate might stand."""
    left = max(round(row.centres[0]) - 3 * PITCH, 0)
    band, steps = row.band[:, left : round(row.centres[-1]) + 3 * PITCH], np.diff(row.centres)
    pitch = steps[steps < 1.25 * np.median(steps)].mean() if len(steps) else PITCH
    even = _stretched(band, PITCH / pitch)
    return replace(row, band=even, centres=(row.centres - left) * even.shape[1] / band.shape[1])
