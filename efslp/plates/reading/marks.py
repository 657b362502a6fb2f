"""A place in a row where the somas see something, and which such places hold the characters."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from efslp.imaging.oriented import PITCH
from efslp.plates.alphabet import SHAPES, STROKE, UNREAD_SHAPES
from efslp.plates.layouts import LONGEST

FAINTEST = 0.01  # the least presence of a mark
_IS_LEGIBLE = np.array([shape not in UNREAD_SHAPES for shape in SHAPES])
_STROKE = SHAPES.index(STROKE)
_CLEAR, _SKIPPING_A_CLEAR_ONE = 0.85, 0.01
_BEAM, _BEAM_DEPTH = 12, 7.0  # how many choices are kept, and within what log odds of the best
# Steps from one character to the next, in pitches, and the log odds lost for each pitch beyond.
_CLOSEST, _TOO_CLOSE = 0.68, 18
_FARTHEST, _TOO_FAR = 2.8, 3
# A step that is so many times the usual one is no gap, and is surely one.
_NO_GAP, _GAP = 1.15, 1.4


@dataclass(frozen=True, eq=False)
class Mark:
    x: float
    presence: float  # the probability that it is a character at all
    shapes: np.ndarray  # if so, the probability of each of SHAPES
    pattern: np.ndarray  # the memberships that the somas saw
    place: Sequence[float] = ()  # its top and bottom in the band, and its slant
    line: int = 0  # which row of the plate, from the top


def selections(marks: list[Mark]) -> list[tuple[float, list[int]]]:
    """The likeliest answers to which marks are characters, each with its log odds."""
    beam: list[tuple[float, list[int]]] = [(0.0, [])]
    strong = [i for i, mark in enumerate(marks) if mark.presence > _CLEAR]
    for i, mark in enumerate(marks):
        shape = (mark.shapes * _IS_LEGIBLE).argmax()
        is_clear = mark.presence * mark.shapes[shape] > _CLEAR
        if is_clear and shape == _STROKE:  # At an end of the text, it may be the plate's rim.
            is_clear = (
                sum(marks[j].line == mark.line for j in (strong[0], strong[-1]) if j != i) == 2
            )
        skip = math.log((1 - mark.presence + 1e-4) * (_SKIPPING_A_CLEAR_ONE if is_clear else 1))
        keep = math.log(mark.presence)
        grown = [(log_odds + skip, chosen) for log_odds, chosen in beam]
        for log_odds, chosen in beam:
            if len(chosen) < LONGEST:
                spacing = _spacing(marks[chosen[-1]], mark) if chosen else 0
                grown.append((log_odds + keep + spacing, [*chosen, i]))
        grown.sort(reverse=True)
        beam = [each for each in grown[:_BEAM] if each[0] > grown[0][0] - _BEAM_DEPTH]
    return [selection for selection in beam if selection[1]]


def steps(marks: list[Mark]) -> list[float]:
    """From each mark to the next, in usual steps. The end of a row gives 0."""
    lengths = [(b.x - a.x) * (a.line == b.line) for a, b in pairwise(marks)]
    within = sorted(filter(None, lengths))
    usual = within[(len(within) - 1) // 2] if len(within) > 2 else PITCH
    return [length / usual for length in lengths]


def gaps(marks: list[Mark]) -> list[float]:
    """How surely a new group of characters starts after each mark but the last, from 0 to 1."""
    return [
        min(max(step - _NO_GAP, 0) / (_GAP - _NO_GAP), 1) if step else 1 for step in steps(marks)
    ]


def _spacing(left: Mark, right: Mark) -> float:
    """The log odds of two characters standing this far apart."""
    if left.line != right.line:
        return 0
    pitches = (right.x - left.x) / PITCH
    return -_TOO_CLOSE * max(_CLOSEST - pitches, 0) - _TOO_FAR * max(pitches - _FARTHEST, 0)
