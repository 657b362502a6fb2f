"""Read one row: straighten it, let the somas mark it, and straighten it better from the marks."""

from dataclasses import dataclass, replace

import numpy as np

from efslp.imaging.oriented import CHARACTER_HEIGHT, PITCH
from efslp.plates.alphabet import DIGITS, LETTERS, UNREAD
from efslp.plates.layouts import LONGEST
from efslp.plates.reading.decode import Decoding, decode
from efslp.plates.reading.marks import Mark
from efslp.plates.reading.rows import BOTTOM, MIDDLE, TOP, Pyramid, Row
from efslp.plates.reading.segmenting import cut
from efslp.plates.reading.sliding import slide
from efslp.plates.somas import Somas

_LEAST_PRESENCE = 0.6  # Most candidates hold nothing, and are not worth decoding.
_CLEAR = 0.9  # the chance of a text's shapes
# A row is read again if refitting moves it by more pixels than this: the first time, after that,
# and once it is clear.
_FIRST_SLACK, _LATER_SLACK, _CLEAR_SLACK = 0.3, 1.5, 2.5
_MOST_REREADS = 3
_OTHER_WARPS = ((0.88, 1.04), (1.12, 0.96), (1.0, 1.08))  # how much of the picture a pixel takes in
_GOOD_SHARE = 0.65  # of its characters are clear
_PROMISING, _WORTH_STEADYING = 0.6, 2.5  # evidence
# Marks of this much presence with less than this share of it as evidence may be upside down, and
# are taken to be if the evidence then grows by so much.
_ODD_PRESENCE, _ODD_SHARE, _TO_TURN = 3.2, 0.7, 1.3
_NEAR_THE_END = 1.7 * PITCH
_MARGIN, _MARGIN_IF_LONG, _LONG = 3, 2.3, 5  # pitches read past a row's ends; a row's characters
_PITCH_RANGE = (0.7 * PITCH, 1.35 * PITCH)  # how far one refit may change the pitch
_TRUST_IN_OTHERS = 0.2  # The gauges were fitted to Latin characters.


@dataclass(frozen=True, eq=False)
class Line:
    """A row as it was read. Every x is the row's, and the band starts at x = `left`."""

    row: Row
    left: float
    band: np.ndarray
    marks: list[Mark]
    centres: np.ndarray
    probabilities: np.ndarray
    decoding: Decoding

    @property
    def evidence(self) -> float:
        return self.decoding.evidence

    @property
    def is_running_text(self) -> bool:
        return self.presence > LONGEST + 0.7

    @property
    def presence(self) -> float:
        """About how many characters there are, legible or not."""
        return sum(mark.presence for mark in self.marks)

    @property
    def is_good(self) -> bool:
        return self.evidence > _GOOD_SHARE * len(self.decoding.choices)

    @property
    def is_clear(self) -> bool:
        return self.decoding.chance_of_shapes > _CLEAR and UNREAD not in self.decoding.text

    @property
    def span(self) -> tuple[float, float]:
        choices = self.decoding.choices
        return choices[0].mark.x - PITCH / 2, choices[-1].mark.x + PITCH / 2


@dataclass(frozen=True)
class LineReader:
    pyramid: Pyramid
    somas: Somas
    layout: str

    def read(self, row: Row, margin: float) -> Line:
        """Read the row and `margin` pitches past each end, in case characters were missed."""
        left, right = self.pyramid.reach(row, margin)
        band = self.pyramid.band(row, left, right)
        marks, centres, probabilities = self._marks(band)
        marks = [replace(mark, x=mark.x + left) for mark in marks]
        is_blank = sum(mark.presence for mark in marks) < _LEAST_PRESENCE
        decoding = decode([] if is_blank else marks, self.layout)
        return Line(row, left, band, marks, centres + left, probabilities, decoding)

    def read_either_way_up(self, row: Row, margin: float, sideways: bool) -> Line:
        """Read and improve the row. If it holds ink that reads badly, try it upside down too."""
        line = self._improved_if_promising(self.read(row, margin))
        is_odd = line.presence > _ODD_PRESENCE and line.evidence < _ODD_SHARE * line.presence
        if not (sideways or is_odd):
            return line
        turned = self._improved_if_promising(self.read(line.row.upside_down(), margin))
        return turned if turned.evidence > line.evidence + (0 if sideways else _TO_TURN) else line

    def _improved_if_promising(self, line: Line) -> Line:
        line = self.improve(line) if line.evidence > _PROMISING else line
        return (
            self.steadied(line) if line.evidence > _WORTH_STEADYING and not line.is_clear else line
        )

    def improve(self, line: Line) -> Line:
        """Read again while that sets the row straighter or may reach more characters."""
        for again in range(_MOST_REREADS):
            row, error = self.refit(line)
            allowed = _CLEAR_SLACK if line.is_clear else _LATER_SLACK if again else _FIRST_SLACK
            if line.is_running_text or (error < allowed and not self._may_go_on(line)):
                break
            better = self.read(
                row, _MARGIN_IF_LONG if len(line.decoding.choices) > _LONG else _MARGIN
            )
            if better.evidence < max(line.evidence - 1, 0.1):
                break
            line = better
        return line

    def steadied(self, line: Line) -> Line:
        """Average an unclear row's marks over a few warps of it, since each errs in its own way."""
        looks = [(1.0, line.marks)]
        start, end = line.left, line.left + line.band.shape[1]
        for across, down in _OTHER_WARPS:
            band = self.pyramid.band(line.row.scaled(across, down), start / across, end / across)
            looks.append(
                (across, [replace(m, x=m.x + start / across) for m in self._marks(band)[0]])
            )
        marks = []
        for mark in line.marks:
            same = [m for by, found in looks for m in found if abs(by * m.x - mark.x) < PITCH / 4]
            seen = np.sum([m.presence * m.shapes for m in same], axis=0) / max(
                len(same), len(looks)
            )
            marks.append(replace(mark, presence=float(seen.sum()), shapes=seen / seen.sum()))
        return replace(line, marks=marks, decoding=decode(marks, self.layout))

    def _marks(self, band: np.ndarray) -> tuple[list[Mark], np.ndarray, np.ndarray]:
        return (slide if self.somas.method == "oriented" else cut)(band, self.somas)

    def _may_go_on(self, line: Line) -> bool:
        """Whether the characters reach an end of the band, with more of the picture beyond it."""
        seen = [mark.x for mark in line.marks if mark.presence > 0.5]
        left, right = min([line.span[0], *seen]), max([line.span[1], *seen])
        furthest = self.pyramid.reach(line.row, 7)
        start, end = line.left, line.left + line.band.shape[1]
        return (left - start < _NEAR_THE_END and furthest[0] < start - 4) or (
            end - right < _NEAR_THE_END and furthest[1] > end + 4
        )

    def refit(self, line: Line) -> tuple[Row, float]:
        """Fit a row to the characters read. Return it, and about how many pixels it moved."""
        marks = [choice.mark for choice in line.decoding.choices]
        if not marks:
            return line.row, 0
        x = np.array([mark.x for mark in marks])
        trust = np.array(
            [
                c.mark.presence * (c.text in DIGITS + LETTERS or _TRUST_IN_OTHERS)
                for c in line.decoding.choices
            ]
        )
        gauged = np.array([mark.place for mark in marks])
        ends = np.array(line.span)
        tops = _fitted(x, gauged[:, 0], trust, ends)
        bottoms = _fitted(x, gauged[:, 1], trust, ends)
        slant = np.average(gauged[:, 2], weights=trust)

        # One step alone may as well be a gap.
        steps = np.sort(np.diff(x)) if len(x) > 2 else np.array([PITCH])
        typical = steps[(len(steps) - 1) // 2]
        pitch = np.clip(steps[steps < 1.25 * typical].mean(), *_PITCH_RANGE)
        ys = np.concatenate([tops, bottoms[::-1]])
        corners = np.column_stack([ends[[0, 1, 1, 0]] + slant * (ys - MIDDLE), ys])
        row = Row.through(line.row.place(corners), np.ptp(ends) * PITCH / pitch, line.row.dark)
        moved = np.abs(ys - (TOP, TOP, BOTTOM, BOTTOM)).max()
        return row, max(moved, abs(slant) * CHARACTER_HEIGHT / 2, abs(pitch - PITCH))


def _fitted(x: np.ndarray, y: np.ndarray, trust: np.ndarray, at: np.ndarray) -> np.ndarray:
    """A weighted least-squares line, kept level unless the points are many or far apart."""
    mean_x, mean_y = trust @ x / trust.sum(), trust @ y / trust.sum()
    slope = trust @ ((x - mean_x) * (y - mean_y)) / (trust @ (x - mean_x) ** 2 + 3 * PITCH**2)
    return mean_y + slope * (at - mean_x)
