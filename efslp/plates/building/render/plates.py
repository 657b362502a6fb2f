"""Whole plates of every layout, in shades: sound, damaged, or with a character that is unknown."""

from dataclasses import dataclass

import cv2
import numpy as np

from efslp.plates.alphabet import DIGITS, LETTERS, UNKNOWN, UNREAD
from efslp.plates.building.render import clutter
from efslp.plates.building.render.clutter import BOTTOM, TOP
from efslp.plates.building.render.glyphs import Glyphs
from efslp.plates.building.render.lettering import (
    PLAIN_SEPARATOR,
    SEPARATOR,
    Lettering,
    emboss,
    set_row,
)
from efslp.plates.layouts import (
    COMMONNESS,
    GAP,
    MAYBE_GAP,
    SLOTS,
    has_small_row,
    spellings,
)

# Shares of the plates.
_FREE_TEXT, _WITH_UNKNOWN, _COVERED, _SEVERAL_ROWS, _EMBLEMS = 0.2, 0.03, 0.05, 0.15, 0.15
_START, _WIDTH = 70, 900


@dataclass(frozen=True)
class RenderedPlate:
    shades: np.ndarray
    text: str  # with UNREAD for what nobody could read
    boxes: np.ndarray  # x, y, width and height of each character


def render_plate(rng: np.random.Generator, glyphs: Glyphs) -> RenderedPlate:
    place, groups = _spelling(rng)
    if rng.random() < _WITH_UNKNOWN:
        group = groups[rng.integers(len(groups))]
        group[rng.integers(len(group))] = UNKNOWN
    count = min(len(groups), int(rng.choice([2, 2, 2, 3]))) if rng.random() < _SEVERAL_ROWS else 1
    starts = [0, *sorted(rng.permutation(range(1, len(groups)))[: count - 1]), len(groups)]
    lettering, has_emblems = Lettering.any(rng), rng.random() < _EMBLEMS
    rows = []
    for index in range(count):
        separator = SEPARATOR if has_emblems else PLAIN_SEPARATOR
        text = [
            c for group in groups[starts[index] : starts[index + 1]] for c in (separator, *group)
        ]
        rows.append(
            _row(rng, glyphs, lettering, text[rng.random() > 0.15 * has_emblems :], count == 1)
        )
    if count == 2 and has_small_row(place):
        size = np.array([rng.uniform(0.65, 1), rng.uniform(0.42, 0.6)])
        rows[0] = (
            cv2.resize(rows[0][0], None, fx=size[0], fy=size[1]),
            rows[0][1] * np.tile(size, 2),
        )
    shades, boxes = _stacked(rng, rows)
    characters = [UNREAD if c == UNKNOWN else c for group in groups for c in group]
    if rng.random() < _COVERED:  # The text stays as it is: what is half hidden may still be read.
        x, y, width, height = boxes[rng.integers(len(boxes))]
        if rng.random() < 0.6:
            clutter.cover(rng, shades, (x, y, width, height))
        else:
            _glare(rng, shades, (x + width / 2, y + height / 2), height)
    return RenderedPlate(shades, "".join(characters), boxes)


def _spelling(rng: np.random.Generator) -> tuple[str, list[list[str]]]:
    """A place, and the groups of characters of one of its plates."""
    if rng.random() < _FREE_TEXT:
        lengths = rng.integers(1, 5, rng.choice([1, 2, 2, 2, 2, 3, 3]))
        kinds = [LETTERS, DIGITS][:: rng.choice([-1, 1])] * 2
        groups = [
            rng.choice(list(kind), n).tolist() for kind, n in zip(kinds, lengths, strict=False)
        ]
        if rng.random() < 0.4:  # a word, or letters and digits in any order
            mixed = LETTERS + DIGITS * int(rng.integers(3))
            groups = [rng.choice(list(mixed), rng.integers(4, 8)).tolist()]
        return "", groups
    listed = spellings("auto")
    # A pattern that spells out a region stands for its alternatives too.
    shares = np.array([share / (1 if slots[0].isascii() else 8) for _, slots, _, share in listed])
    place, slots, gaps, _ = listed[rng.choice(len(listed), p=shares / shares.sum())]
    groups = [[]]
    for slot, gap in zip(slots, [*gaps, ""], strict=True):
        odds = np.array([COMMONNESS.get(character, 1) for character in SLOTS[slot]])
        groups[-1].append(SLOTS[slot][rng.choice(len(odds), p=odds / odds.sum())])
        if gap == GAP or (gap == MAYBE_GAP and rng.random() < 0.4):
            groups.append([])
    return place, groups


def _row(
    rng: np.random.Generator, glyphs: Glyphs, lettering: Lettering, text: list[str], is_alone: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The row's shades, cut close, and its characters' boxes."""
    canvas = clutter.ground(rng, glyphs, _WIDTH)
    row, end = set_row(rng, glyphs, lettering, canvas, text, _START)
    margin = int(rng.integers(3, 9))
    if is_alone and rng.random() < 0.5:
        clutter.small_print(rng, glyphs, canvas)
        margin = int(rng.integers(12, TOP))
    emboss(rng, canvas, row)
    boxes = np.subtract([glyph.box for glyph in row], (_START - 3, TOP - margin, 0, 0))
    return canvas[TOP - margin : BOTTOM + margin, _START - 3 : round(end) + 3], boxes


def _stacked(
    rng: np.random.Generator, rows: list[tuple[np.ndarray, np.ndarray]]
) -> tuple[np.ndarray, np.ndarray]:
    """Centre the rows one above the other, and put rims around them."""
    width = max(shades.shape[1] for shades, _ in rows) + 2 * round(
        rng.exponential(rng.choice([8, 8, 25]))
    )
    plate, all_boxes = np.ones((2, width), np.float32), []
    for shades, boxes in rows:
        left = (width - shades.shape[1]) // 2
        all_boxes.append(np.add(boxes, (left, len(plate), 0, 0)))
        sides = (left, width - shades.shape[1] - left)
        plate = np.vstack([plate, np.pad(shades, ((0, 0), sides), constant_values=1)])
    corner = np.zeros(4)
    if rng.random() < 0.25:  # a blue band
        corner[0] = rng.integers(14, 30)
        plate = np.pad(plate, ((0, 0), (int(corner[0]), 0)), constant_values=rng.uniform(0, 0.6))
    for rim in range(rng.choice([0, 1, 1, 1, 2, 3, 3])):
        thickness, shade = (
            int(rng.integers(2, 8)),
            rng.uniform(0.6, 1.3) if rim % 2 else rng.uniform(-0.2, 0.9),
        )
        plate = np.pad(plate, thickness, constant_values=shade)
        corner[:2] += thickness
    return plate, np.vstack(all_boxes) + corner


def _glare(
    rng: np.random.Generator, shades: np.ndarray, centre: tuple[float, float], height: float
) -> None:
    y, x = np.indices(shades.shape, np.float32)
    across, down = height * rng.uniform(0.3, 0.55), height * rng.uniform(0.5, 0.9)
    distance = ((x - centre[0]) / across) ** 2 + ((y - centre[1]) / down) ** 2
    shades += (rng.uniform(1.05, 1.5) - shades) * np.exp(-(distance ** rng.uniform(1.5, 4)))
