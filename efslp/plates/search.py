"""Choose which candidate rows to read, and stop as soon as the picture is accounted for."""

from collections.abc import Iterator

import cv2
import numpy as np

from efslp.imaging.oriented import PITCH
from efslp.plates.judging import Reading, judge
from efslp.plates.lines import LineReader
from efslp.plates.locate import Candidate, find_rows
from efslp.plates.rows import Pyramid, Row

# On a level this narrow, only a plate that fills much of the picture can be seen.
_CLOSE_UP_WIDTH = 270
_USUAL_PIXELS, _MOST_PIXELS = 3_200_000, 36_000_000
_FAILURES_ALLOWED = 8
_MOST_PLATES = 40


def search(reader: LineReader) -> list[Reading]:
    """Return the plates in the picture, best first."""
    pyramid = reader.pyramid
    found: list[Reading] = []
    for stage, candidates in _stages(pyramid):
        _read_promising(reader, candidates, found, 4 if stage == "close-up" else _FAILURES_ALLOWED)
        good = [reading for reading in found if reading.is_good]
        if good and (stage != "close-up" or max(r.width for r in good) > 0.45 * pyramid.width):
            break
    return _distinct(found)


def _stages(pyramid: Pyramid) -> Iterator[tuple[str, list[Candidate]]]:
    """Candidates in ever dearer stages, each found only if those before it were not enough."""
    levels = [(grey, 2.0**depth) for depth, grey in enumerate(pyramid.levels)]
    if max(pyramid.width, pyramid.height) <= _CLOSE_UP_WIDTH / 2:
        levels.append(
            (cv2.resize(levels[0][0], None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC), 0.5)
        )

    def rows(chosen: list[tuple[np.ndarray, float]]) -> list[Candidate]:
        return [candidate for grey, scale in chosen for candidate in find_rows(grey, scale)]

    close = [level for level in levels if max(level[0].shape) <= _CLOSE_UP_WIDTH]
    far = [level for level in levels if max(level[0].shape) > _CLOSE_UP_WIDTH]
    yield "close-up", rows(close)
    yield "scene", rows([level for level in far if level[0].size <= _USUAL_PIXELS])
    yield "whole", _whole_picture(pyramid)
    yield "fine", rows([level for level in far if _USUAL_PIXELS < level[0].size <= _MOST_PIXELS])


def _whole_picture(pyramid: Pyramid) -> list[Candidate]:
    """Guesses for a crop so blurred that its characters form no blobs."""
    width, height = pyramid.width, pyramid.height
    if not 1.4 < width / height < 9 or height < 8:
        return []
    text_height = min(0.75 * height, 0.2 * width)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.4 * width, text_height / 2)
    corners += (width / 2, height / 2)
    return [Candidate(Row.through(corners, 7.2 * PITCH, dark), 3) for dark in (True, False)]


def _read_promising(
    reader: LineReader, candidates: list[Candidate], found: list[Reading], failures: int
) -> None:
    tried: list[Row] = []
    # Larger text first: on a plate, the small print is not the number.
    for candidate in sorted(candidates, key=lambda c: -c.promise * c.row.height**0.25):
        row = candidate.row
        if failures == 0 or len(found) == _MOST_PLATES:
            break
        if any(r.is_good and r.covers(row) for r in found) or any(_same(row, r) for r in tried):
            continue
        tried.append(row)
        margin = np.clip(8 - row.length / PITCH, 2, 5)
        line = reader.read(reader.pyramid.upright(row), margin)
        reading = judge(reader, reader.improve(line)) if line.evidence > 1 else None
        if reading:
            found.append(reading)
        failures -= not (reading and reading.is_good)


def _same(row: Row, other: Row) -> bool:
    if row.dark != other.dark:
        return False
    moved = np.abs(row.box(0, row.length) - other.box(0, other.length)) / row.height
    return bool((moved < (1.2, 0.12, 1.2, 0.12)).all())


def _distinct(found: list[Reading]) -> list[Reading]:
    """Of readings that overlap keep the best, and drop weak ones beside a good one."""
    kept: list[Reading] = []
    for reading in sorted(found, key=lambda reading: -reading.score):
        is_new = not any(other.overlaps(reading) for other in kept)
        if is_new and (not kept or reading.is_good):
            kept.append(reading)
    return kept
