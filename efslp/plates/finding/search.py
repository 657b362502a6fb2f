"""Search a picture in ever dearer stages, and stop as soon as it is accounted for."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from efslp.imaging.density import Densities
from efslp.imaging.oriented import PITCH
from efslp.plates.finding.chains import FLAT, SQUARE, Candidate, Level, find_chains, row_along
from efslp.plates.finding.fallbacks import second_looks, whole_picture, zoomed_in
from efslp.plates.layouts import LONGEST
from efslp.plates.reading.judging import Reading, ground_ends, judge
from efslp.plates.reading.lines import LineReader
from efslp.plates.reading.rows import Row

# On a level no longer than this, only a plate that fills much of the picture can be seen.
_CLOSE_UP_SIDE = 270
_COARSE_PIXELS, _FINE_PIXELS, _MOST_PIXELS = 350_000, 3_200_000, 36_000_000
_FAINT, _PLAIN, _BOLD = 2, 6, 14  # the least depth of ink, in greys
_CLEAR_CHAIN, _STRONG_CHAIN = 6, 8
MOST_PLATES = 40


def search(reader: LineReader, densities: Densities) -> list[Reading]:
    """Return the plates in the picture, best first."""
    pyramid, progress = reader.pyramid, _Progress(reader, densities)
    levels = [(grey, 2.0**depth) for depth, grey in enumerate(pyramid.levels)]
    if max(pyramid.width, pyramid.height) <= _CLOSE_UP_SIDE / 2:
        doubled = cv2.resize(levels[0][0], None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
        levels.append((doubled, 0.5))
    close = [level for level in levels if max(level[0].shape) <= _CLOSE_UP_SIDE]
    far = [level for level in levels if max(level[0].shape) > _CLOSE_UP_SIDE]
    coarse = [level for level in far if level[0].size <= _COARSE_PIXELS]
    fine = [level for level in far if _COARSE_PIXELS < level[0].size <= _FINE_PIXELS]
    finest = [level for level in far if _FINE_PIXELS < level[0].size <= _MOST_PIXELS]

    chains: list[Candidate] = []
    if fine:
        chains += _chains(close + coarse, _PLAIN, FLAT)
        progress.try_out([chain for chain in chains if chain.promise > _STRONG_CHAIN], patience=2)
    else:
        for sizes, faintest, neighbourhood in (
            (close, _FAINT, FLAT),
            (close, _FAINT, SQUARE),
            (coarse, _PLAIN, FLAT),
        ):
            chains += _chains(sizes, faintest, neighbourhood)
            progress.try_out(chains, patience=2)
            if any(plate.is_close_up for plate in progress.plates()):
                return progress.best_first()
    if progress.plates():  # Beside a larger plate, a small one must be legible and stand out.
        chains += _chains([_without_the_tiniest(*level) for level in fine], _BOLD, FLAT)
    else:
        chains += _chains(fine, _PLAIN, FLAT)
    progress.try_out(chains, patience=16)

    last_resorts = (
        lambda: whole_picture(pyramid.width, pyramid.height),
        lambda: _chains(finest, _PLAIN, FLAT),
        lambda: _chains(close + coarse + fine, _FAINT, SQUARE, FLAT),
        lambda: zoomed_in(pyramid.levels[0], close + coarse + fine),
        lambda: second_looks(sorted(chains, key=progress.priority, reverse=True)),
    )
    for find in last_resorts:
        if not progress.plates():
            progress.try_out(find(), patience=16)
    return progress.best_first()


def _without_the_tiniest(grey: np.ndarray, scale: float) -> Level:
    """Shrink the picture's own level, so that the search starts at 12 px and not at 8."""
    return (cv2.resize(grey, None, fx=1 / 1.5, fy=1 / 1.5), 1.5) if scale == 1 else (grey, scale)


def _chains(
    levels: list[Level], faintest: int, *neighbourhoods: tuple[int, int]
) -> list[Candidate]:
    return [
        each for level in levels for each in find_chains(*level, list(neighbourhoods), faintest)
    ]


@dataclass
class _Progress:
    """What has been read so far, so that nothing is read twice."""

    reader: LineReader
    densities: Densities
    found: list[Reading] = field(default_factory=list)
    seen: set[Candidate] = field(default_factory=set)
    # For each way of reading (dark, may lean), the log pitch and the box of the rows read that way.
    tried: dict[tuple[bool, bool], list[np.ndarray]] = field(default_factory=dict)
    other_text: list[np.ndarray] = field(default_factory=list)

    def plates(self) -> list[Reading]:
        return [reading for reading in self.found if reading.is_convincing]

    def best_first(self) -> list[Reading]:
        """Of readings that overlap keep the best, and drop weak ones beside a better one."""
        kept: list[Reading] = []
        for reading in sorted(self.found, key=lambda reading: -reading.score):
            if not kept or (reading.is_convincing and not any(map(reading.overlaps, kept))):
                kept.append(reading)
        return kept

    def try_out(self, candidates: list[Candidate], patience: int) -> None:
        """Read the likeliest first, until `patience` of them have turned out to be no plate."""
        for candidate in sorted(candidates, key=self.priority, reverse=True):
            # Once there is a plate, only clear or larger chains are tried, briefly.
            tallest = max((plate.height for plate in self.plates()), default=0)
            is_larger = len(candidate.blobs) > 3 and candidate.middle[3] > 1.2 * tallest
            is_clear = candidate.promise >= _CLEAR_CHAIN and len(candidate.blobs) <= LONGEST
            if tallest and not (is_clear or is_larger):
                continue
            row = self._new_row(candidate)
            if row and not self._read(row, candidate.may_lean, briefly=tallest > 0):
                patience -= 6 if tallest else 1
            if patience <= 0 or len(self.plates()) >= MOST_PLATES:
                return

    def priority(self, candidate: Candidate) -> float:
        """Large text before small print, and light text sooner where green and white are dense."""
        x, y, _, height = candidate.middle
        green = self.densities.at(x, y) if not candidate.dark else 0
        return candidate.promise * height**0.4 * (1 + green)

    def _new_row(self, candidate: Candidate) -> Row | None:
        x, y, _, height = candidate.middle
        if (
            candidate in self.seen
            or any(reading.is_good and reading.covers(x, y, height) for reading in self.found)
            or any(a < x < c and b < y < d and height < d - b for a, b, c, d in self.other_text)
        ):
            return None
        self.seen.add(candidate)
        row = row_along(candidate)
        box = row.box(0, row.length)
        place = np.append(np.log((box[2] - box[0]) / row.length), box)
        slack = np.append(0.4, row.height * np.array([1.2, 0.12, 1.2, 0.12]))
        tried = self.tried.setdefault((row.dark, candidate.may_lean), [])
        if any((abs(place - old) < slack).all() for old in tried):
            return None
        tried.append(place)
        return row

    def _read(self, row: Row, may_lean: bool, briefly: bool) -> bool:
        """Return whether the row was a plate."""
        if briefly and sum(ground_ends(self.reader.pyramid, row, 0, row.length)) < 0.9:
            return False
        margin = 0.25 if briefly else np.clip(8 - row.length / PITCH, 2, 5)
        line = self.reader.read(self.reader.pyramid.upright(row) if may_lean else row, margin)
        if line.evidence > (1.5 if briefly else 0.6):
            line = self.reader.improve(line)
        reading = judge(self.reader, line)
        if reading:
            self.found.append(reading)
        elif line.evidence > 5:
            self.other_text.append(line.row.box(*line.span, margin=4))
        return bool(reading and reading.is_good)
