"""A row, completed into a plate and weighed: is it a plate, and how sure is its text?"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from efslp.imaging.oriented import PITCH
from efslp.plates.alphabet import SHAPES, UNREAD
from efslp.plates.reading.decode import DecodedCharacter, Decoding
from efslp.plates.reading.doubts import Weights, doubts
from efslp.plates.reading.lines import Line, LineReader
from efslp.plates.reading.measures import NO_PLATE, UNREAD_DOUBTS, Measures, is_close_up, measure
from efslp.plates.reading.other_rows import with_other_rows
from efslp.plates.results import SURE, Box, Character, Plate, RowView

_LEAST_EVIDENCE = 0.4
_GOOD_SHARE = 0.8  # of a good reading's characters are clear
_SHORT, _LONG = 3, 9
_CONVINCING = 0.8  # its chance of being a plate
_MOST_ALTERNATIVES = 3
_WORTH_SAYING = 0.4  # a doubt, beside the greatest
_BOX_MARGIN = 9  # pixels of the band
# In the ranking, what a doubling of the height is worth in clear characters, and how many count.
_FOR_SIZE, _FOR_BEING_A_PLATE, _ENOUGH_EVIDENCE = 1.7, 3, 5


@dataclass(frozen=True, eq=False)
class Reading:
    lines: list[Line]  # top first
    decoding: Decoding
    is_close_up: bool
    measures: Measures
    doubts: dict[str, float]  # the chance of each

    @property
    def chance_of_plate(self) -> float:
        return 1 - self.doubts.get(NO_PLATE, 0)

    @property
    def confidence(self) -> float:
        """The chance that the text is exactly right."""
        return 0 if UNREAD in self.decoding.text else math.prod(1 - p for p in self.doubts.values())

    @property
    def prominence(self) -> float:
        """Which of several plates comes first: a likely one that is large and clear."""
        clarity = min(self.decoding.evidence, _ENOUGH_EVIDENCE) + self.decoding.chance_of_shapes
        is_plate = _FOR_BEING_A_PLATE * math.log(self.chance_of_plate + 1e-9)
        return is_plate + clarity + _FOR_SIZE * math.log2(self.height)

    @property
    def rank(self) -> float:
        """Which of several readings of one plate is best: more characters count too, if clear."""
        evidence, count = self.decoding.evidence, len(self.decoding.choices)
        return self.prominence + max(evidence - _ENOUGH_EVIDENCE, 0) - (count - evidence) / 3

    @property
    def is_good(self) -> bool:
        """Clear enough that another look at the same place would gain nothing."""
        return self.decoding.evidence > _GOOD_SHARE * max(len(self.decoding.choices), 4.5)

    @property
    def is_convincing(self) -> bool:
        return self.is_good and self.chance_of_plate > _CONVINCING

    @property
    def is_worth_showing(self) -> bool:
        """Clear and framed, but of a length that is more often a sign's than a plate's."""
        against, choices = self.measures[NO_PLATE], self.decoding.choices
        is_mixed = not (against["no digits"] or against["no letters"])
        is_long = len(choices) >= _LONG and is_mixed and not against["level at the picture's edge"]
        is_framed = not (against["no rim above or below"] or against["only bars and rings"])
        is_clear = all(choice.seen > SURE and choice.text != UNREAD for choice in choices)
        return (len(choices) <= _SHORT or is_long) and is_framed and is_clear

    @cached_property
    def height(self) -> float:
        return max(line.row.height for line in self.lines)

    @cached_property
    def box(self) -> np.ndarray:
        """(left, top, right, bottom) of the text, with a margin such as plates have."""
        boxes = []
        for index, line in enumerate(self.lines):
            xs = [choice.mark.x for choice in self.decoding.choices if choice.mark.line == index]
            margin = _BOX_MARGIN / len(self.lines)
            boxes.append(line.row.box(xs[0] - PITCH / 2, xs[-1] + PITCH / 2, margin))
        return np.concatenate([np.min(boxes, axis=0)[:2], np.max(boxes, axis=0)[2:]])

    @cached_property
    def centre(self) -> tuple[float, float]:
        return self.box[::2].mean(), self.box[1::2].mean()

    def covers(self, x: float, y: float, height: float) -> bool:
        """Whether text of this height at (x, y) is this plate's number or its small print."""
        (left, top, right, bottom), margin = self.box.tolist(), 0.6 * self.height
        if height > 0.7 * self.height:  # Text as large may be the next plate's.
            margin = 0
        inside = left - margin < x < right + margin and top - margin < y < bottom + margin
        return inside and height < 1.4 * self.height

    def overlaps(self, other: Reading) -> bool:
        return self.covers(*other.centre, other.height) or other.covers(*self.centre, self.height)

    def as_plate(self, width: int, height: int) -> Plate:
        """What the user gets, with its boxes inside a picture of this size."""

        def clipped(edges: np.ndarray) -> Box:
            left, top, right, bottom = (
                round(min(max(edge, 0), most))
                for edge, most in zip(edges.tolist(), (width, height) * 2, strict=True)
            )
            return left, top, right - left, bottom - top

        def character(choice: DecodedCharacter) -> Character:
            row, x = self.lines[choice.mark.line].row, choice.mark.x
            box = clipped(row.box(x - PITCH / 2, x + PITCH / 2))
            return Character(choice.text, choice.confidence, choice.runners_up, box)

        views = []
        for index, line in enumerate(self.lines):
            choices = [choice for choice in self.decoding.choices if choice.mark.line == index]
            view = RowView(
                line.band,
                line.centres - line.left,
                line.probabilities,
                tuple(map(character, choices)),
                tuple(choice.mark.x - line.left for choice in choices),
                np.array([choice.mark.pattern for choice in choices]),
            )
            views.append(view)
        return Plate(
            self.decoding.text,
            self.confidence,
            clipped(self.box),
            tuple(each for view in views for each in view.characters),
            self.decoding.layout,
            tuple(views),
            self._alternatives(),
            self._reasons(),
        )

    def _alternatives(self) -> tuple[tuple[str, float], ...]:
        """The likeliest other texts. Together they have no more than the chance that is left."""
        others = self.decoding.alternatives()[:_MOST_ALTERNATIVES]
        scale = min((1 - self.confidence) / (sum(chance for _, chance in others) + 1e-30), 1)
        return tuple((text, scale * chance) for text, chance in others)

    def _reasons(self) -> tuple[str, ...]:
        if self.confidence >= SURE:
            return ()
        chances = dict(self.doubts)
        for choice in self.decoding.choices:
            if choice.text == UNREAD:
                shape = max(UNREAD_DOUBTS, key=lambda each: choice.mark.shapes[SHAPES.index(each)])
                chances[UNREAD_DOUBTS[shape]] = 2
        least = _WORTH_SAYING * max(chances.values())
        return tuple(sorted((d for d in chances if chances[d] >= least), key=lambda d: -chances[d]))


def judge(reader: LineReader, line: Line, weights: Weights) -> Reading | None:
    """Complete a row into a plate and weigh its doubts, unless it holds too little or too much."""
    if line.is_running_text or line.evidence < _LEAST_EVIDENCE:
        return None
    rows = with_other_rows(reader, line)
    measures = measure(rows)
    return Reading(
        rows.lines, rows.decoding, is_close_up(rows), measures, doubts(measures, weights)
    )
