"""Plates of two or three rows: having read one, look above it and below it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from efslp.imaging.oriented import CHARACTER_HEIGHT, PITCH
from efslp.plates.layouts import LONGEST, has_small_row
from efslp.plates.reading.decode import Decoding, decode
from efslp.plates.reading.ground import ABOVE, BELOW, Ground
from efslp.plates.reading.lines import Line, LineReader
from efslp.plates.reading.rows import BOTTOM, MIDDLE, TOP, Row, ink_and_ground, median

MOST_ROWS = 3
SHORT_ROW = 5  # A longer one has no small row beside it, and its other row is not guessed at.
# Heights beside that of the row that was read: of a like row, and of the smallest and the tallest.
_ALIKE, _SMALLEST, _TALLEST = 0.66, 0.45, 1.6
# Blurred characters make no blobs, so the usual places are tried too. Each is a distance and a
# height, in heights of the row that was read, and a pitch, in its pitches.
_LIKE_ROW = (0.22, 1, 1)
_KOREAN_TOP = ((0.13, 0.44, 0.7), (0.11, 0.39, 0.68), (0.16, 0.49, 0.68))
_KOREAN_BOTTOM = (0.3, 2.25, 1.43)
_USUAL_PLACES: dict[int, dict[int, list[tuple[float, float, float]]]] = {
    ABOVE: {
        2: [_LIKE_ROW],
        3: [_LIKE_ROW],
        4: [*_KOREAN_TOP, _LIKE_ROW],
        5: [_KOREAN_TOP[0], _LIKE_ROW],
    },
    BELOW: {
        2: [_KOREAN_BOTTOM, _LIKE_ROW],
        3: [_LIKE_ROW, _KOREAN_BOTTOM],
        4: [_LIKE_ROW, _KOREAN_BOTTOM],
        5: [_LIKE_ROW],
    },
}
_LEAST_EVIDENCE = 0.4  # for each character of a row
_SAME_GROUND = 0.2  # the least share of the contrast that another row keeps


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows of one plate, top first, and their joint decoding."""

    grounds: list[Ground]
    decoding: Decoding
    left_out: float = 0  # about how many characters were seen beside these rows and not taken in

    @property
    def lines(self) -> list[Line]:
        return [ground.line for ground in self.grounds]


def with_other_rows(reader: LineReader, line: Line) -> Rows:
    rows = Rows([Ground(reader.pyramid, line)], line.decoding)
    if line.evidence < _LEAST_EVIDENCE * len(line.decoding.choices):
        return rows
    for side in (ABOVE, BELOW):
        while len(rows.grounds) < MOST_ROWS and len(rows.decoding.choices) < LONGEST:
            count, rows = len(rows.grounds), _with_row_on(side, reader, rows)
            if len(rows.grounds) == count:
                break
    return rows


def _with_row_on(side: int, reader: LineReader, rows: Rows) -> Rows:
    ground, best, left_out = rows.grounds[0 if side == ABOVE else -1], rows, 0.0
    for row in _likely_rows(ground, side, may_guess=len(rows.grounds) == 1 and ground.line.is_good):
        other = reader.read(row, 0.5)
        if other.evidence < _LEAST_EVIDENCE / 2:
            continue
        other = reader.improve(other)
        if not _stands_beside(ground, side, other.row):
            continue
        lines = [other, *rows.lines] if side == ABOVE else [*rows.lines, other]
        marks = [replace(mark, line=i) for i, each in enumerate(lines) for mark in each.marks]
        decoding = decode(marks, reader.layout)
        gain, size = (
            decoding.evidence - rows.decoding.evidence,
            other.row.height / ground.line.row.height,
        )
        # Small print, such as a state's name or a year, is no row.
        belongs = _ALIKE < size < 1 / _ALIKE or has_small_row(decoding.layout)
        is_whole = len({choice.mark.line for choice in decoding.choices}) == len(lines)
        if not (belongs and is_whole and gain > _LEAST_EVIDENCE * len(other.decoding.choices)):
            left_out = max(left_out, min(size, 1) * other.presence * (other.presence < SHORT_ROW))
        elif best is rows or decoding.evidence > best.decoding.evidence:
            grounds = [Ground(reader.pyramid, other), *rows.grounds]
            best = Rows(
                grounds if side == ABOVE else [*grounds[1:], grounds[0]], decoding, rows.left_out
            )
            if other.is_clear or decoding.chance_of_shapes > rows.decoding.chance_of_shapes * 0.9:
                break
    return replace(rows, left_out=max(rows.left_out, left_out)) if best is rows else best


def _likely_rows(ground: Ground, side: int, may_guess: bool) -> Iterator[Row]:
    line = ground.line
    count, blobs = len(line.decoding.choices), ground.blobs(side)
    sizes = blobs[:, 3] / CHARACTER_HEIGHT
    blobs = blobs[(sizes > (_SMALLEST if count <= SHORT_ROW else _ALIKE)) & (sizes < _TALLEST)]
    places = []
    if len(blobs):
        left, distance, width, height = blobs[blobs[:, 3] > 0.75 * blobs[:, 3].max()].T
        pitch = max(1.25 * median(width), 0.5 * median(height))
        ends = left.min() - pitch / 4, (left + width).max() + pitch / 4
        places.append((ends, median(distance) + 1.5, median(height) - 0.5, pitch))
    for distance, height, pitch in _USUAL_PLACES[side].get(count, []) * may_guess:
        places.append(
            (line.span, distance * CHARACTER_HEIGHT, height * CHARACTER_HEIGHT, pitch * PITCH)
        )
    for (start, end), distance, height, pitch in places:
        near = (TOP if side == ABOVE else BOTTOM) + side * distance
        top, bottom = sorted([near, near + side * height])
        corners = line.row.place([(start, top), (end, top), (end, bottom), (start, bottom)])
        row = Row.through(corners, (end - start) * PITCH / pitch, line.row.dark)
        if ground.picture_beyond(side) > min(distance + height / 2, CHARACTER_HEIGHT) and _has_ink(
            ground, row
        ):
            yield row


def _has_ink(ground: Ground, row: Row) -> bool:
    """A quick look before the dearer reading: is there ink, and the same ground?"""
    ink, grey = ink_and_ground(ground.pyramid.band(row, 0.15 * row.length, 0.85 * row.length))
    return min(grey - ink, grey - ground.grey + ground.contrast) > _SAME_GROUND * ground.contrast


def _stands_beside(ground: Ground, side: int, row: Row) -> bool:
    """Whether the row keeps clear of the one that was read, with no rim between the two."""
    near_edge = row.place([(row.length / 2, BOTTOM if side == ABOVE else TOP)])
    _, y, scale = np.linalg.inv(ground.line.row.to_picture) @ [*near_edge[0], 1]
    distance = side * (y / scale - MIDDLE) - CHARACTER_HEIGHT / 2
    return -PITCH / 4 < distance < CHARACTER_HEIGHT and ground.reaches(side, distance - 2)
