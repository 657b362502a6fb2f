"""Search a grey picture for plates, with the cheapest ways first."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from efslp.imaging.oriented import PITCH
from efslp.plates.finding.chains import FLAT, SQUARE, Candidate, Level, find_chains, row_along
from efslp.plates.finding.fallbacks import lone_blobs, second_looks, sideways_chains
from efslp.plates.layouts import LONGEST
from efslp.plates.reading.doubts import Weights
from efslp.plates.reading.judging import Reading, judge
from efslp.plates.reading.lines import LineReader
from efslp.plates.reading.rows import Pyramid, Row, has_rims

# On a level no longer than this, only a plate that fills much of the picture can be seen.
_CLOSE_UP_SIDE = 270
_COARSE_PIXELS, _FINE_PIXELS, _MOST_PIXELS = 350_000, 3_200_000, 36_000_000
_FAINT, _PLAIN, _BOLD = 2, 6, 14  # the least depth of ink, in greys
_CLEAR_CHAIN, _STRONG_CHAIN = 6, 8  # promises
# How many candidates in a row may turn out to be no plate: at a first look, at a full one, at a
# last resort, and once there is a plate.
_HASTY, _PATIENT, _LAST, _BESIDE_A_PLATE = 2, 16, 12, 4
_MOST_READS = 400
_LARGER, _SMALL_PRINT = 1.2, 0.35  # beside the height of a plate's characters
_FILLS = 0.15  # A plate with this share of the picture is a crop's, and the only one.
# The first rows are read well past their ends. Most later ones hold nothing, and get a quick look.
_FIRST_READS, _QUICK_MARGIN = 2, 1
_LEAST_EVIDENCE = 0.5  # for each blob of a candidate, up to three
_LIKELY, _LISTED, _LISTED_ALONE = 0.9, 0.6, 0.15  # chances of being a plate


@dataclass
class Search:
    """What has been read so far, so that nothing is read twice."""

    reader: LineReader
    weights: Weights
    found: list[Reading] = field(default_factory=list)
    plates: list[Reading] = field(default_factory=list)  # those found that are convincing
    seen: set[Candidate] = field(default_factory=set)
    # For each way of reading (dark, may lean), the log pitch and the box of the rows read that way.
    tried: dict[tuple[bool, bool], list[np.ndarray]] = field(default_factory=dict)
    reads: int = 0

    def run(self, thorough: bool = True) -> list[Reading]:
        """Return every reading that was made. Unless `thorough`, no last resort is tried."""
        close, coarse, fine, finest = _levels_by_size(self.reader.pyramid)
        chains: list[Candidate] = []
        if fine:
            chains += _chains(close + coarse, _PLAIN, FLAT)
            self._try([chain for chain in chains if chain.promise > _STRONG_CHAIN], _HASTY)
        else:
            for search in ((close, _FAINT, FLAT), (close, _FAINT, SQUARE), (coarse, _PLAIN, FLAT)):
                chains += _chains(*search)
                self._try(chains, _HASTY)
                if any(self._fills_the_picture(plate) for plate in self.plates):
                    return self.found
        if self.plates:  # Beside a larger plate, a small one must be legible and stand out.
            chains += _chains([_without_the_tiniest(*level) for level in fine], _BOLD, FLAT)
        else:
            chains += _chains(fine, _PLAIN, FLAT)
        self._try(chains, _PATIENT)

        def last_resorts() -> Iterator[list[Candidate]]:
            yield _chains(close + coarse + fine, _FAINT, SQUARE, FLAT)
            yield second_looks(sorted(chains, key=_priority, reverse=True))
            if not self._has_a_likely_plate():
                yield _chains([_without_the_tiniest(*level) for level in finest], _PLAIN, FLAT)
                yield sideways_chains(close + coarse + fine, _PLAIN)
                yield lone_blobs(close + coarse + fine[1:])

        resorts = last_resorts()
        while thorough and not self.plates and (candidates := next(resorts, None)) is not None:
            self._try(candidates, _LAST)
        return self.found

    def _has_a_likely_plate(self) -> bool:
        return any(
            each.chance_of_plate > _LIKELY and each.decoding.evidence > 4 for each in self.found
        )

    def _fills_the_picture(self, plate: Reading) -> bool:
        (left, top, right, bottom), pyramid = plate.box, self.reader.pyramid
        return (right - left) * (bottom - top) > _FILLS * pyramid.width * pyramid.height

    def _try(self, candidates: list[Candidate], patience: int) -> None:
        """Read the likeliest first, until `patience` of them in a row have been no plate."""
        misses = 0
        for candidate in sorted(candidates, key=_priority, reverse=True):
            tallest = max((plate.height for plate in self.plates), default=0)
            is_larger = len(candidate.blobs) > 3 and candidate.middle[2] > _LARGER * tallest
            # Once there is a plate, only larger chains are read, and clear ones between rims.
            must_stand_out = tallest > 0 and not is_larger
            is_clear = candidate.promise >= _CLEAR_CHAIN and len(candidate.blobs) <= LONGEST
            row = None if must_stand_out and not is_clear else self._new_row(candidate)
            if row is None or (must_stand_out and not has_rims(self.reader.pyramid, row)):
                continue
            count = len(self.plates)
            self._read(row, candidate)
            misses = 0 if len(self.plates) > count else misses + 1
            if misses >= (_BESIDE_A_PLATE if self.plates else patience) or self.reads > _MOST_READS:
                return

    def _new_row(self, candidate: Candidate) -> Row | None:
        if candidate in self.seen:
            return None
        self.seen.add(candidate)
        if any(reading.is_good and reading.covers(*candidate.middle) for reading in self.found):
            return None
        row = row_along(candidate)
        box = row.box(0, row.length)
        place = np.append(np.log(np.hypot(*(box[2:] - box[:2])) / row.length), box)
        slack = np.append(0.4, row.height * np.array([1.2, 0.12, 1.2, 0.12]))
        tried = self.tried.setdefault((row.dark, candidate.may_lean), [])
        if tried and (np.abs(place - tried) < slack).all(axis=1).any():
            return None
        tried.append(place)
        return row

    def _read(self, row: Row, candidate: Candidate) -> None:
        self.reads += 1
        row = self.reader.pyramid.upright(row) if candidate.may_lean else row
        is_quick = bool(self.plates) or self.reads > _FIRST_READS
        margin = _QUICK_MARGIN if is_quick else min(max(8 - row.length / PITCH, 2), 5)
        line = self.reader.read_either_way_up(row, margin, candidate.sideways)
        if line.evidence < _LEAST_EVIDENCE * min(len(candidate.blobs), 3):
            return
        if reading := judge(self.reader, line, self.weights):
            self.found.append(reading)
            self.plates += [reading] * reading.is_convincing


def best_first(readings: list[Reading]) -> list[Reading]:
    """Of readings that overlap keep the best, and drop those that are unlikely to be plates."""
    kept: list[Reading] = []
    likely = [reading for reading in readings if reading.chance_of_plate > _LIKELY]
    for reading in sorted(readings, key=lambda reading: -reading.rank):
        if any(
            reading.height < _SMALL_PRINT * each.height and each.overlaps(reading)
            for each in likely
        ):
            continue
        least = _LISTED if kept else _LISTED_ALONE
        is_likely = reading.chance_of_plate > least or (not kept and reading.is_worth_showing)
        if is_likely and not any(map(reading.overlaps, kept)):
            kept.append(reading)
    return sorted(kept, key=lambda reading: -reading.prominence)


def _priority(candidate: Candidate) -> float:
    """Large text before small print."""
    return candidate.promise * candidate.middle[2] ** 0.4


def _levels_by_size(pyramid: Pyramid) -> tuple[list[Level], ...]:
    """Those for close-ups, the coarse ones, the fine ones and the finest."""
    levels = [(grey, 2.0**depth) for depth, grey in enumerate(pyramid.levels)]
    if max(pyramid.width, pyramid.height) <= _CLOSE_UP_SIDE / 2:
        doubled = cv2.resize(levels[0][0], None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
        levels.append((doubled, 0.5))
    far = [level for level in levels if max(level[0].shape) > _CLOSE_UP_SIDE]
    return (
        [level for level in levels if max(level[0].shape) <= _CLOSE_UP_SIDE],
        [level for level in far if level[0].size <= _COARSE_PIXELS],
        [level for level in far if _COARSE_PIXELS < level[0].size <= _FINE_PIXELS],
        [level for level in far if _FINE_PIXELS < level[0].size <= _MOST_PIXELS],
    )


def _without_the_tiniest(grey: np.ndarray, scale: float) -> Level:
    """Shrink the picture's own level, so that the search starts at 12 px and not at 8."""
    return (cv2.resize(grey, None, fx=1 / 1.5, fy=1 / 1.5), 1.5) if scale == 1 else (grey, scale)


def _chains(
    levels: list[Level], faintest: int, *neighbourhoods: tuple[int, int]
) -> list[Candidate]:
    return [
        each for level in levels for each in find_chains(*level, list(neighbourhoods), faintest)
    ]
