"""Plates of two rows: having read one, look for the other."""

from dataclasses import replace

import numpy as np

from efslp.imaging.oriented import CHARACTER_HEIGHT, PITCH
from efslp.plates.decode import Decoding, decode
from efslp.plates.lines import Line, LineReader, evidence_of
from efslp.plates.rows import BOTTOM, TOP, Row

# Where the other row may be: its top and its height, in heights of the row that was read and
# from that row's top; then its pitch, in that row's pitches.
_ABOVE = ((-0.62, 0.48, 0.8), (-0.62, 0.46, 0.6), (-0.85, 0.65, 0.75), (-1.25, 1, 1))
_BELOW = ((1.25, 1, 1), (1.3, 2.05, 1.25))
_LONGEST_ROW = 5


def with_other_row(reader: LineReader, line: Line) -> tuple[list[Line], Decoding]:
    """Return the plate's rows, top first, and their joint decoding."""
    best = [line], line.decoding
    if not 3 <= len(line.decoding.choices) <= _LONGEST_ROW or line.evidence < 2:
        return best
    most = line.evidence + 1.2
    for top, height, pitch in _ABOVE + _BELOW:
        other = reader.read(_beside(line, top, height, pitch), 0.5)
        if other.evidence < 0.5:
            continue
        other = reader.improve(other)
        lines = [other, line] if top < 0 else [line, other]
        marks = [replace(mark, line=i) for i, each in enumerate(lines) for mark in each.marks]
        decoding = decode(marks, reader.layout)
        evidence = sum(map(evidence_of, decoding.choices))
        if _belong_together(lines, decoding) and evidence > most:
            best, most = (lines, decoding), evidence
            if decoding.confidence > 0.9:
                break
    return best


def _beside(line: Line, top: float, height: float, pitch: float) -> Row:
    (left, right), top = line.span, TOP + top * CHARACTER_HEIGHT
    bottom = top + height * CHARACTER_HEIGHT
    corners = line.row.place([(left, top), (right, top), (right, bottom), (left, bottom)])
    return Row.through(corners, (right - left) / pitch, line.row.dark)


def _belong_together(lines: list[Line], decoding: Decoding) -> bool:
    """Small print, such as a state's name or a year, is no second row."""
    upper, lower = (line.row for line in lines)
    upper_bottom = upper.place([(upper.length / 2, BOTTOM)])
    bottom_in_lower = np.linalg.inv(lower.to_picture) @ [*upper_bottom[0], 1]
    if bottom_in_lower[1] / bottom_in_lower[2] > TOP + PITCH / 4:
        return False
    return decoding.layout == "korea" or 0.68 < upper.height / lower.height < 1.4
