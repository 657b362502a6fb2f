"""Is this text a plate, and how does it rank among the others in the picture?"""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from efslp.imaging.oriented import PITCH
from efslp.plates.alphabet import as_figures
from efslp.plates.reading.decode import Decoding
from efslp.plates.reading.lines import Line, LineReader
from efslp.plates.reading.rows import BOTTOM, TOP, Pyramid, Row, ink_and_ground
from efslp.plates.reading.two_rows import with_other_row

# Text that spans this share of the picture's width is a crop's: its plate's edges may be cut off.
CLOSE_UP = 0.4
_MARGIN = 20
_NO_SIGN = 0.7
_YEAR, _MONTH = r"(19|20)\d\d", "(JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|0CT|N0V|DEC)"
_DATE = re.compile(
    rf"\d{{9}}|^{_YEAR}[01]\d[0-3]\d|^[0-3]\d[0-3]\d{_YEAR}|{_MONTH}\d\d?{_YEAR}|\d{_MONTH}{_YEAR}"
)
_TIME = re.compile(r"\d+([AP]M)?")


@dataclass(frozen=True, eq=False)
class Reading:
    lines: list[Line]  # top first
    decoding: Decoding
    framing: float  # how clearly the text's ground ends above and below it, from 0 to 1
    is_close_up: bool

    @property
    def confidence(self) -> float:
        """In a photo, a framed word may as well be a sign, however clearly it is read."""
        return self.decoding.confidence * (1 if self.digits or self.is_close_up else _NO_SIGN)

    @cached_property
    def height(self) -> float:
        return max(line.row.height for line in self.lines)

    @cached_property
    def box(self) -> np.ndarray:
        """(left, top, right, bottom) of the text, with a margin such as plates have."""
        boxes = []
        for index, line in enumerate(self.lines):
            xs = [choice.mark.x for choice in self.decoding.choices if choice.mark.line == index]
            if xs:
                margin = 9 / len(self.lines)
                boxes.append(line.row.box(xs[0] - PITCH / 2, xs[-1] + PITCH / 2, margin))
        return np.concatenate([np.min(boxes, axis=0)[:2], np.max(boxes, axis=0)[2:]])

    @property
    def centre(self) -> tuple[float, float]:
        return self.box[::2].mean(), self.box[1::2].mean()

    @property
    def digits(self) -> int:
        return sum(character.isdigit() for character in self.decoding.text)

    @property
    def is_mixed(self) -> bool:
        """Letters with digits, as most plates have and most signs, badges and dates do not."""
        return self.digits > 0 and not as_figures(self.decoding.text).isdigit()

    @property
    def score(self) -> float:
        """Higher for text that is clear, long enough, large, framed and spelled like a plate."""
        spelling = 1.2 * (self.digits > 0) + 0.8 * self.is_mixed
        clarity = min(self.decoding.evidence, 6.5) + self.decoding.confidence
        return clarity + 2.5 * np.log(self.height) + 2.5 * min(self.framing / 0.6, 1) + spelling

    @property
    def is_good(self) -> bool:
        return self.decoding.evidence > max(3.6, 0.8 * len(self.decoding.choices))

    @cached_property
    def is_convincing(self) -> bool:
        """Good, and unlikely to be a sign or a sticker, so that the search may end on it."""
        return self.is_good and (self.digits > 0 or self.framing == 1)

    def covers(self, x: float, y: float, height: float) -> bool:
        """Whether text of this height at (x, y) is this plate's number or its small print."""
        (left, top, right, bottom), margin = self.box.tolist(), 0.6 * self.height
        inside = left - margin < x < right + margin and top - margin < y < bottom + margin
        return inside and height < 1.4 * self.height

    def overlaps(self, other: Reading) -> bool:
        return self.covers(*other.centre, other.height) or other.covers(*self.centre, self.height)


def judge(reader: LineReader, line: Line) -> Reading | None:
    """Complete a row into a plate, or return None for a sign, a badge, a date stamp or a fence."""
    if line.is_running_text or line.evidence < 1.5:
        return None
    lines, decoding = with_other_row(reader, line)
    close_up = _is_close_up(reader.pyramid, lines[-1])
    reading = Reading(lines, decoding, 1 if close_up else _framing(reader.pyramid, lines), close_up)
    if decoding.evidence < 2.2 or _is_pattern(decoding) or _is_stamp(reader.pyramid, reading):
        return None
    length, confidence = len(decoding.choices), decoding.confidence
    if length >= 8 and confidence < 0.25 and decoding.layout != "korea":  # words in small letters
        return None
    if _is_close_up(reader.pyramid, line):
        return reading
    if confidence < 0.2 and not reading.is_good:
        return None
    if length < 5:
        return reading if confidence > 0.8 and reading.framing > 0.6 else None
    if not reading.digits:
        return reading if confidence > 0.8 and reading.framing > 0.35 else None
    if reading.framing > 0.25:
        return reading
    # The rim of a white plate on a white car may not show.
    return reading if reading.is_mixed and reading.is_good and confidence > 0.6 else None


def _is_close_up(pyramid: Pyramid, line: Line) -> bool:
    left, _, right, _ = line.row.box(*line.span)
    return right - left > CLOSE_UP * pyramid.width or line.row.height > 0.3 * pyramid.height


def _is_pattern(decoding: Decoding) -> bool:
    """Bars, slots and rings read as one or two characters over and over."""
    different = set(as_figures(decoding.text))
    return different in ({"0"}, {"1"}) or (len(different) <= 2 and decoding.confidence < 0.7)


def _is_stamp(pyramid: Pyramid, reading: Reading) -> bool:
    """A date or a time: spelled like one, or figures set level along the picture's edge."""
    figures, line = as_figures(reading.decoding.text), reading.lines[0]
    (x0, y0), (x1, y1) = line.row.place([(end, TOP) for end in line.span])
    is_level = abs(y1 - y0) < 0.04 * (x1 - x0)
    at_edge = not 0.12 < (y0 + line.row.height / 2) / pyramid.height < 0.88
    return bool(_DATE.search(figures) or (is_level and at_edge and _TIME.fullmatch(figures)))


def _framing(pyramid: Pyramid, lines: list[Line]) -> float:
    ends = [ground_ends(pyramid, line.row, *line.span) for line in lines]
    return min(ends[0][0], ends[-1][1])


def ground_ends(pyramid: Pyramid, row: Row, left: float, right: float) -> tuple[float, float]:
    """How clearly the row's ground ends above it and below it, each from 0 to 1."""
    band = pyramid.band(row, left, right, margin=_MARGIN)
    ink, ground = ink_and_ground(band[_MARGIN:])
    medians = np.sort(band, axis=1, kind="stable")[:, band.shape[1] // 2]
    change = np.minimum(np.abs(medians - ground) / (ground - ink + 1), 1)
    return float(change[: _MARGIN + TOP - 1].max()), float(change[_MARGIN + BOTTOM + 1 :].max())
