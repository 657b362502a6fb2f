"""What speaks against a reading. Each measure is 0 where nothing does, and grows with the doubt.

The measures are grouped by the doubt that they raise. `doubts.py` weighs them.
"""

import math
import re

import numpy as np

from efslp.imaging.oriented import CHARACTER_HEIGHT, PITCH
from efslp.plates.alphabet import COVERED, CUT_OFF, SHAPES, UNKNOWN, UNREAD, as_figures
from efslp.plates.layouts import FREE_TEXT
from efslp.plates.reading.ground import ABOVE, BELOW, Ground
from efslp.plates.reading.marks import steps
from efslp.plates.reading.other_rows import SHORT_ROW, Rows
from efslp.plates.reading.rows import TOP

NO_PLATE = "may be no plate"
UNREAD_DOUBTS = {UNKNOWN: "unknown character", COVERED: "covered", CUT_OFF: "cut off"}
UNCLEAR, LOOK_ALIKE = "unclear character", "O or 0, I or 1"

type Measures = dict[str, dict[str, float]]  # by doubt, then by name

# Text that spans this share of the picture is a crop's, whose plate's rim may be cut off.
_CLOSE_UP, _THINNEST_CLOSE_UP = 0.4, 0.09
_USUAL_LENGTH = 7
_FULL_LENGTH = 5.5  # characters: more are no likelier to be a plate
_LEVEL, _CAPTION_ZONE = 0.015, 0.14  # a slope, and a share of the picture's height
_YEAR, _MONTH = r"(19|20)\d\d", "(JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|0CT|N0V|DEC)"
_DATE = re.compile(
    rf"^\d{{9}}|^{_YEAR}[01]\d[0-3]\d|^[0-3]\d[0-3]\d{_YEAR}|{_MONTH}\d\d?{_YEAR}|\d{_MONTH}{_YEAR}"
)


def measure(rows: Rows) -> Measures:
    return {
        NO_PLATE: _no_plate(rows),
        UNCLEAR: {"other texts fit": _surprise(1 - rows.decoding.chance_of_shapes)},
        LOOK_ALIKE: _look_alike(rows),
        UNREAD_DOUBTS[UNKNOWN]: _unknown(rows),
        UNREAD_DOUBTS[COVERED]: _covered(rows),
        UNREAD_DOUBTS[CUT_OFF]: _cut_off(rows),
        "a row may be missing": _missing_row(rows),
    }


def is_close_up(rows: Rows) -> bool:
    pyramid = rows.grounds[0].pyramid
    boxes = np.array([line.row.box(*line.span) for line in rows.lines])
    extent = boxes[:, 2:].max(axis=0) - boxes[:, :2].min(axis=0)
    shares = extent / (pyramid.width, pyramid.height)
    return bool(shares.max() > _CLOSE_UP and shares.min() > _THINNEST_CLOSE_UP)


def _no_plate(rows: Rows) -> dict[str, float]:
    decoding, in_photo = rows.decoding, not is_close_up(rows)
    figures = as_figures(decoding.text.replace(UNREAD, ""))
    rims = rows.grounds[0].rim(ABOVE), rows.grounds[-1].rim(BELOW)
    sides = np.max([[end[2] for end in ground.ends] for ground in rows.grounds], axis=0)
    shortfall = max(_FULL_LENGTH - decoding.evidence, 0)
    unframed = max(1 - min(rims) / 0.6, 0)
    is_caption = in_photo and _is_level_at_the_edge(rows.grounds[0])
    return {
        "few clear characters": shortfall,
        "share of unclear characters": 1 - decoding.evidence / len(decoding.choices),
        "only bars and rings": set(figures) <= {"0", "1"},
        "no rim above or below": in_photo * unframed,
        "no rim at the ends": in_photo * float(np.maximum(1 - sides / 0.5, 0).mean()),
        "no digits": in_photo and not any(map(str.isdigit, decoding.text)),
        "no letters": in_photo and figures.isdigit(),
        "fits no layout": in_photo * decoding.chance_of_free_text,
        "level at the picture's edge": is_caption,
        "level at the edge, and fits no layout": is_caption * decoding.chance_of_free_text,
        "long, and fits no layout": max(len(figures) - _USUAL_LENGTH, 0)
        * decoding.chance_of_free_text,
        "spelled like a date": bool(_DATE.search(figures)),
    }


def _look_alike(rows: Rows) -> dict[str, float]:
    chance, of_shapes = rows.decoding.chance, rows.decoding.chance_of_shapes
    return {"the other fits": _surprise(1 - chance / max(of_shapes, 1e-30))}


def _unknown(rows: Rows) -> dict[str, float]:
    decoding = rows.decoding
    return {
        "the somas see one": _somas_see(rows, UNKNOWN),
        "fits no layout": decoding.chance_of_free_text,
        "a stray syllable or accent": decoding.layout == FREE_TEXT and not decoding.text.isascii(),
    }


def _covered(rows: Rows) -> dict[str, float]:
    decoding = rows.decoding
    marks, texts = [c.mark for c in decoding.choices], [c.text for c in decoding.choices]
    cells = [cell for ground in rows.grounds for cell in ground.empty_cells()]
    # A gap that has space for a character; it is odder still among digits, or among letters.
    holes = np.clip((np.array([0, *steps(marks)]) - 1.6) / 0.3, 0, 1)
    is_within_a_group = np.diff([text.isdigit() for text in [texts[0], *texts]]) == 0
    (left, _, _), (right, _, _) = max(rows.grounds, key=lambda each: each.patch.shape[1]).ends
    return {
        "the somas see it": _somas_see(rows, COVERED),
        "a blot": max([0, *(float((np.abs(cell) > 0.2).mean()) for cell in cells)]) ** 2,
        "a hole that no layout has": holes.max() * decoding.chance_of_free_text,
        "a hole within a group": (holes * is_within_a_group).max(),
        "off centre": min(max(abs(left - right) - 0.4, 0), 0.7),
        "short, and fits no layout": (len(marks) < _USUAL_LENGTH) * decoding.chance_of_free_text,
    }


def _cut_off(rows: Rows) -> dict[str, float]:
    ends = [end for ground in rows.grounds for end in ground.ends]
    runs_out = max((picture - ground < 0.3 and picture < 1.2) for ground, picture, _ in ends)
    return {
        "the somas see it": _somas_see(rows, CUT_OFF),
        "the ground runs out of the picture": runs_out,
        "it runs out, and fits no layout": runs_out * rows.decoding.chance_of_free_text,
        "a character touches the edge": min(picture for _, picture, _ in ends) < 1.5 / PITCH,
        "ink at the edge": max(ground.ink_at_the_ends() for ground in rows.grounds),
    }


def _missing_row(rows: Rows) -> dict[str, float]:
    decoding, is_short = rows.decoding, len(rows.decoding.choices) <= SHORT_ROW
    outer = ((rows.grounds[0], ABOVE), (rows.grounds[-1], BELOW))
    return {
        "characters beside the rows": min(rows.left_out, 2),
        "short, and fits no layout": is_short * decoding.chance_of_free_text,
        "short, with ink beside it": is_short and max(_ink_beside(*each) for each in outer),
        "several rows that fit no layout": (len(rows.grounds) > 1) * decoding.chance_of_free_text,
    }


def _surprise(chance: float) -> float:
    """The log odds of a chance, counted from one in 300, below which none is worth a doubt."""
    chance = min(max(chance, 1 / 301), 0.99)
    return math.log(300 * chance / (1 - chance))


def _somas_see(rows: Rows, shape: str) -> float:
    """How strongly the somas see this shape, anywhere from just before the text to just after."""
    strongest = 0.0
    for line in rows.lines:
        start, end = line.span
        near = (line.centres > start - 1.2 * PITCH) & (line.centres < end + 1.2 * PITCH)
        strongest = line.probabilities[near, SHAPES.index(shape)].max(initial=strongest)
    return _surprise(float(strongest))


def _ink_beside(ground: Ground, side: int) -> float:
    """The height of the tallest ink on the ground above or below, in characters' heights."""
    heights = [
        height for _, distance, _, height in ground.blobs(side) if ground.reaches(side, distance)
    ]
    return min(max(heights, default=0) / CHARACTER_HEIGHT, 1)


def _is_level_at_the_edge(ground: Ground) -> bool:
    """As a camera's caption or a date stamp is."""
    line = ground.line
    (x0, y0), (x1, y1) = line.row.place([(end, TOP) for end in line.span])
    middle = (y0 + line.row.height / 2) / ground.pyramid.height
    return abs(y1 - y0) < _LEVEL * abs(x1 - x0) + 0.7 and abs(middle - 0.5) > 0.5 - _CAPTION_ZONE
