"""Is this text a plate, and how does it rank among the others in the picture?"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from efslp.plates.decode import Decoding
from efslp.plates.lines import Line, LineReader, evidence_of
from efslp.plates.rows import Row
from efslp.plates.two_rows import with_other_row


@dataclass(frozen=True, eq=False)
class Reading:
    lines: list[Line]  # top first
    decoding: Decoding
    score: float

    @cached_property
    def box(self) -> np.ndarray:
        """(left, top, right, bottom) of the text, with a margin such as plates have."""
        boxes = []
        for index, line in enumerate(self.lines):
            xs = [choice.mark.x for choice in self.decoding.choices if choice.mark.line == index]
            if xs:
                boxes.append(line.row.box(xs[0] - 8, xs[-1] + 8, margin=9 / len(self.lines)))
        return np.concatenate([np.min(boxes, axis=0)[:2], np.max(boxes, axis=0)[2:]])

    @property
    def width(self) -> float:
        return float(self.box[2] - self.box[0])

    @property
    def is_good(self) -> bool:
        evidence = sum(map(evidence_of, self.decoding.choices))
        return evidence > max(3.6, 0.8 * len(self.decoding.choices))

    def covers(self, row: Row) -> bool:
        """Whether the row is this plate's text or its small print."""
        height = max(line.row.height for line in self.lines)
        box = row.box(0, row.length)
        centre = (box[:2] + box[2:]) / 2
        inside = (self.box[:2] - 0.6 * height < centre) & (centre < self.box[2:] + 0.6 * height)
        return bool(inside.all()) and row.height < 1.4 * height

    def overlaps(self, other: "Reading") -> bool:
        return self.covers(other.lines[-1].row) or other.covers(self.lines[-1].row)


def judge(reader: LineReader, line: Line) -> Reading | None:
    lines, decoding = with_other_row(reader, line)
    evidence = sum(map(evidence_of, decoding.choices))
    if evidence < 2.2:
        return None
    height = max(line.row.height for line in lines)
    score = min(evidence, 7) + 2.5 * np.log(height) + 1.0 * any(c.isdigit() for c in decoding.text)
    return Reading(lines, decoding, score)
