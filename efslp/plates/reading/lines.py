"""Read one row: straighten it, let the somas mark it, and straighten it better from the marks."""

from dataclasses import dataclass, replace

import numpy as np

from efslp.imaging.oriented import CHARACTER_HEIGHT, PITCH
from efslp.plates.layouts import LONGEST
from efslp.plates.reading.decode import Decoding, Mark, decode
from efslp.plates.reading.rows import BOTTOM, MIDDLE, TOP, Pyramid, Row
from efslp.plates.reading.segmenting import cut
from efslp.plates.reading.sliding import slide
from efslp.plates.somas import Somas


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
        return sum(mark.presence for mark in self.marks) > LONGEST + 0.7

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
        classify = slide if self.somas.method == "oriented" else cut
        marks, centres, probabilities = classify(band, self.somas)
        marks = [replace(mark, x=mark.x + left) for mark in marks]
        # Most candidates hold nothing, and are not worth decoding.
        decoding = decode(marks if sum(mark.presence for mark in marks) > 1 else [], self.layout)
        return Line(row, left, band, marks, centres + left, probabilities, decoding)

    def improve(self, line: Line) -> Line:
        """Read again while that sets the row straighter or may reach more characters."""
        for again in range(3):
            row, error = self.refit(line)
            allowed = 2 if line.decoding.confidence > 0.9 else 1.5 if again else 0.3
            if line.is_running_text or (error < allowed and not self._may_go_on(line)):
                break
            better = self.read(row, 2.3 if len(line.decoding.choices) > 5 else 3)
            if better.evidence < max(line.evidence - 1, 0.1):
                break
            line = better
        return line

    def _may_go_on(self, line: Line) -> bool:
        """Whether the characters reach an end of the band, with more of the picture beyond it."""
        seen = [mark.x for mark in line.marks if mark.presence > 0.5]
        left, right = min([line.span[0], *seen]), max([line.span[1], *seen])
        furthest = self.pyramid.reach(line.row, 7)
        start, end = line.left, line.left + line.band.shape[1]
        return (left - start < 1.7 * PITCH and furthest[0] < start - 4) or (
            end - right < 1.7 * PITCH and furthest[1] > end + 4
        )

    def refit(self, line: Line) -> tuple[Row, float]:
        """Fit a row to the characters read. Return it, and about how many pixels it moved."""
        marks = [choice.mark for choice in line.decoding.choices]
        if len(marks) < 2:
            return line.row, 0
        x = np.array([mark.x for mark in marks])
        trust = np.array(
            [c.mark.presence * (c.text.isascii() or 0.2) for c in line.decoding.choices]
        )
        gauged = np.array([mark.place for mark in marks])
        ends = np.array(line.span)
        tops = _fitted(x, gauged[:, 0], trust, ends)
        bottoms = _fitted(x, gauged[:, 1], trust, ends)
        slant = np.average(gauged[:, 2], weights=trust)

        steps = np.sort(np.diff(x))
        typical = steps[(len(steps) - 1) // 2]
        pitch = np.clip(steps[steps < 1.25 * typical].mean(), 0.7 * PITCH, 1.35 * PITCH)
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
