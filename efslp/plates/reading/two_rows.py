"""Plates of two rows: having read one, look for the other."""

from dataclasses import replace

import numpy as np

from efslp.imaging.oriented import CHARACTER_HEIGHT, PITCH
from efslp.plates.reading.decode import Decoding, decode
from efslp.plates.reading.lines import Line, LineReader
from efslp.plates.reading.rows import BOTTOM, MIDDLE, TOP, Pyramid, Row, ink_and_ground

# Where the other row may be: its top and its height, in heights of the row that was read and
# from that row's top; then its pitch, in that row's pitches.
_KOREAN_TOP = ((-0.57, 0.44, 0.7), (-0.5, 0.39, 0.68), (-0.65, 0.49, 0.68))
_KOREAN_BOTTOM = ((1.3, 2.25, 1.43),)
_ALIKE = ((-1.22, 1, 1), (1.22, 1, 1))
_PLACES_BY_LENGTH = {
    2: _KOREAN_BOTTOM + _ALIKE,
    3: _ALIKE + _KOREAN_BOTTOM,
    4: _KOREAN_TOP + _ALIKE,
    5: _KOREAN_TOP[:1] + _ALIKE,
    6: _ALIKE[:1],
}


def with_other_row(reader: LineReader, line: Line) -> tuple[list[Line], Decoding]:
    """Return the plate's rows, top first, and their joint decoding."""
    best, most = ([line], line.decoding), line.evidence + 1.2
    if not (places := _PLACES_BY_LENGTH.get(len(line.decoding.choices))):
        return best
    greys = ink_and_ground(reader.pyramid.band(line.row, *line.span))
    for top, height, pitch in places:
        row = _beside(line, top, height, pitch)
        if not _is_on_the_plate(reader.pyramid, row, *greys):
            continue
        other = reader.read(row, 0.5)
        if other.evidence < 0.15:
            continue
        other = reader.improve(other)
        lines = [other, line] if top < 0 else [line, other]
        marks = [replace(mark, line=i) for i, each in enumerate(lines) for mark in each.marks]
        decoding = decode(marks, reader.layout)
        if _belong_together(lines, decoding) and decoding.evidence > most:
            best, most = (lines, decoding), decoding.evidence
            if decoding.confidence > 0.9:
                break
    return best


def _beside(line: Line, top: float, height: float, pitch: float) -> Row:
    (left, right), top = line.span, TOP + top * CHARACTER_HEIGHT
    bottom = top + height * CHARACTER_HEIGHT
    corners = line.row.place([(left, top), (right, top), (right, bottom), (left, bottom)])
    return Row.through(corners, (right - left) / pitch, line.row.dark)


def _is_on_the_plate(pyramid: Pyramid, row: Row, ink: float, ground: float) -> bool:
    """A quick look before the dearer reading: is there ink, and the same ground?"""
    if not 0 < row.place([(row.length / 2, MIDDLE)])[0, 1] < pyramid.height:
        return False
    other_ink, other_ground = ink_and_ground(pyramid.band(row, 0.2 * row.length, 0.8 * row.length))
    return min(other_ground - other_ink, other_ground - ink) > 0.2 * (ground - ink)


def _belong_together(lines: list[Line], decoding: Decoding) -> bool:
    """Small print, such as a state's name or a year, is no second row."""
    upper, lower = (line.row for line in lines)
    upper_bottom = upper.place([(upper.length / 2, BOTTOM)])
    bottom_in_lower = np.linalg.inv(lower.to_picture) @ [*upper_bottom[0], 1]
    if bottom_in_lower[1] / bottom_in_lower[2] > TOP + PITCH / 4:
        return False
    return decoding.layout == "korea" or 0.68 < upper.height / lower.height < 1.4
