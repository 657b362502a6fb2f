"""Choose which candidate rows to read, and stop as soon as the picture is accounted for."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from efslp.imaging.density import Densities
from efslp.imaging.oriented import PITCH
from efslp.plates.guessing import whole_picture, zoomed_in
from efslp.plates.judging import Reading, is_close_up, judge
from efslp.plates.lines import LineReader
from efslp.plates.locate import FLAT, SQUARE, Candidate, Level, find_chains, row_along

from efslp.plates.rows import Pyramid, Row

# On a level this small, only a plate that fills much of the picture can be seen.
_CLOSE_UP_SIDE = 270
_USUAL_PIXELS, _MOST_PIXELS = 3_200_000, 36_000_000
_MOST_PLATES = 40
_CLEAR_CHAIN = 6
_PLAIN, _FAINT = 6, 2  # the least depth of ink, in greys


@dataclass(frozen=True)
class _Stage:
    candidates: list[Candidate]
    patience: int  # how many rows may turn out to be no plate
    is_close_up: bool = False


def search(reader: LineReader, densities: Densities) -> list[Reading]:
    """Return the plates in the picture, best first."""
    progress = _Progress(reader)
    for stage in _stages(reader.pyramid):
        failures = 0.0
        for candidate in sorted(stage.candidates, key=lambda c: -_priority(c, densities)):
            # Once there is a plate, only clear or larger chains are tried, and not for long.
            tallest = max((reading.height for reading in progress.convincing()), default=0)
            is_larger = len(candidate.blobs) > 3 and candidate.middle[3] > 1.2 * tallest
            if tallest and candidate.promise < _CLEAR_CHAIN and not is_larger:
                continue
            if (row := progress.new_row(candidate)) and not progress.read(row):
                failures += 4 if tallest else 1
            if failures >= stage.patience or len(progress.found) == _MOST_PLATES:
                break
        lines = [reading.lines[-1] for reading in progress.convincing()]
        if any(not stage.is_close_up or is_close_up(reader.pyramid, line) for line in lines):
            break
    return _distinct(progress.found)


def _stages(pyramid: Pyramid) -> Iterator[_Stage]:
    """Ever dearer searches, each made only if those before it were not enough."""
    levels = [(grey, 2.0**depth) for depth, grey in enumerate(pyramid.levels)]
    if max(pyramid.width, pyramid.height) <= _CLOSE_UP_SIDE / 2:
        doubled = cv2.resize(levels[0][0], None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
        levels.append((doubled, 0.5))
    close = [level for level in levels if max(level[0].shape) <= _CLOSE_UP_SIDE]
    far = [level for level in levels if max(level[0].shape) > _CLOSE_UP_SIDE]
    usual = [level for level in far if level[0].size <= _USUAL_PIXELS]
    fine = [level for level in far if _USUAL_PIXELS < level[0].size <= _MOST_PIXELS]

    def chains(levels: list[Level], faintest: int, *how: tuple[int, int]) -> list[Candidate]:
        return [
            chain
            for grey, scale in levels
            for chain in find_chains(grey, scale, list(how), faintest)
        ]

    close_ups = chains(close, _FAINT, FLAT, SQUARE)
    yield _Stage(close_ups, 3, is_close_up=True)
    yield _Stage(close_ups + chains(usual, _PLAIN, FLAT), 18)
    yield _Stage(whole_picture(pyramid.width, pyramid.height), 6)
    yield _Stage(chains(fine, _PLAIN, FLAT), 18)
    yield _Stage(chains(usual, _FAINT, SQUARE, FLAT), 18)
    yield _Stage(zoomed_in(pyramid.levels[0], close + usual), 12)


def _priority(candidate: Candidate, densities: Densities) -> float:
    """Large text comes before small print, and light text sooner where green and white are dense."""
    x, y, _, height = candidate.middle
    green = (
        0 if candidate.dark else densities.plate[int(y // densities.step), int(x // densities.step)]
    )
    return candidate.promise * height**0.4 * (1 + green)


@dataclass
class _Progress:
    """What has been read so far, so that nothing is read twice."""

    reader: LineReader
    found: list[Reading] = field(default_factory=list)
    tried: list[tuple[bool, np.ndarray]] = field(default_factory=list)
    other_text: list[np.ndarray] = field(default_factory=list)

    def convincing(self) -> list[Reading]:
        return [reading for reading in self.found if reading.is_convincing]

    def new_row(self, candidate: Candidate) -> Row | None:
        x, y, _, height = candidate.middle
        if any(reading.is_good and reading.covers(x, y, height) for reading in self.found):
            return None
        if any(a < x < c and b < y < d and height < d - b for a, b, c, d in self.other_text):
            return None
        row = row_along(candidate)
        box, slack = row.box(0, row.length), row.height * np.array([1.2, 0.12, 1.2, 0.12])
        if any(dark == row.dark and (abs(box - old) < slack).all() for dark, old in self.tried):
            return None
        self.tried.append((row.dark, box))
        return row

    def read(self, row: Row) -> bool:
        """Return whether the row was a plate."""
        margin = np.clip(8 - row.length / PITCH, 2, 5)
        line = self.reader.read(self.reader.pyramid.upright(row), margin)
        if line.evidence > 0.6:
            line = self.reader.improve(line)
        reading = judge(self.reader, line)
        if reading:
            self.found.append(reading)
        elif line.evidence > 5:
            self.other_text.append(line.row.box(*line.span, margin=4))
        return bool(reading and reading.is_good)


def _distinct(found: list[Reading]) -> list[Reading]:
    """Of readings that overlap keep the best, and drop weak ones beside a better one."""
    kept: list[Reading] = []
    for reading in sorted(found, key=lambda reading: -reading.score):
        if not kept or (reading.is_convincing and not any(map(reading.overlaps, kept))):
            kept.append(reading)
    return kept
