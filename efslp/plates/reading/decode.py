"""From marks that may be characters to the likeliest text, and how sure that is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from efslp.imaging.oriented import PITCH
from efslp.plates import layouts
from efslp.plates.alphabet import SHAPES, STROKE, as_figures, shapes_of
from efslp.plates.layouts import ALLOWED, CHARACTERS

_PRINTED_AS = np.array([[shape in shapes_of(c) for c in CHARACTERS] for shape in SHAPES], "f4")
_IS_LATIN = np.array([shape.isascii() for shape in SHAPES])
# Look-alikes do not count against each other: only the layout can tell O from 0.
_LOOKS = np.array([as_figures(c) for c in CHARACTERS])
_ALIKE = (_LOOKS[:, None] == _LOOKS).astype(np.float32)
_STROKE = SHAPES.index(STROKE)
_BEAM, _BEAM_DEPTH = 16, 7.0
# A faint character is better shown as doubtful than lost. These odds add nothing to a confidence.
_FOR_KEEPING = 3


@dataclass(frozen=True, eq=False)
class Mark:
    """A place in a row where the somas see something."""

    x: float
    presence: float  # the probability that it is a character at all
    shapes: np.ndarray  # if so, the probability of each of SHAPES
    pattern: np.ndarray  # the memberships that the somas saw
    place: Sequence[float] = ()  # its top and bottom in the band, and its slant
    line: int = 0  # which row of the plate, from the top


@dataclass(frozen=True)
class DecodedCharacter:
    mark: Mark
    text: str
    confidence: float
    runners_up: tuple[tuple[str, float], ...]

    @property
    def evidence(self) -> float:
        # Any post or bar looks like a bare stroke.
        seen = self.mark.presence * self.confidence**0.5 * (1 - 0.6 * self.mark.shapes[_STROKE])
        return float(1.3 * seen - 0.3)


@dataclass(frozen=True)
class Decoding:
    choices: list[DecodedCharacter]
    layout: str
    confidence: float

    @property
    def text(self) -> str:
        return "".join(choice.text for choice in self.choices)

    @cached_property
    def evidence(self) -> float:
        """About the number of characters that were clearly seen, less those that were not."""
        return sum(choice.evidence for choice in self.choices)


def decode(marks: list[Mark], layout: str) -> Decoding:
    """Weigh each choice of marks under each layout, and keep the likeliest pair."""
    selections = _selections(marks)
    if not selections:
        return Decoding([], layouts.FREE_TEXT, 0)
    likelihoods = np.array([mark.shapes for mark in marks]) @ _PRINTED_AS + 1e-6
    log_best_in_slot = np.log((likelihoods[:, None] * ALLOWED).max(axis=2))
    log_odds = []
    for selection_odds, chosen in selections:
        patterns = layouts.patterns(layout, len(chosen))
        fit = log_best_in_slot[chosen, patterns.slots].sum(axis=1)
        log_odds.append(selection_odds + patterns.log_odds + fit)
    shares = _shares(np.array([each.max() for each in log_odds]))
    winner = int(np.argmax(shares * [_FOR_KEEPING ** len(chosen) for _, chosen in selections]))
    chosen, by_layout = selections[winner][1], _shares(log_odds[winner])
    patterns, best = layouts.patterns(layout, len(chosen)), int(by_layout.argmax())
    in_slot = likelihoods @ ALLOWED.T

    choices, confidence = [], float(shares[winner])
    for place, i in enumerate(chosen):
        slot_shares = np.bincount(patterns.slots[:, place], by_layout, len(ALLOWED))
        posterior = (slot_shares / in_slot[i]) @ ALLOWED * likelihoods[i]
        character = int(np.argmax(likelihoods[i] * ALLOWED[patterns.slots[best, place]]))
        # A layout may settle a doubt, but it cannot make sure what the somas did not see.
        sure = min(posterior @ _ALIKE[character], 4 * likelihoods[i, character], 1)
        present = sum(
            share for share, s in zip(shares.tolist(), selections, strict=True) if i in s[1]
        )
        others = runners_up(present * posterior * (1 - _ALIKE[character]))
        choices.append(
            DecodedCharacter(marks[i], CHARACTERS[character], float(sure * present), others)
        )
        confidence *= float(sure)
    return Decoding(choices, patterns.names[best], confidence)


def decode_one(mark: Mark) -> DecodedCharacter:
    """With no neighbours to go by, O reads as 0 and a bare stroke as 1."""
    likelihoods = mark.presence * mark.shapes @ _PRINTED_AS
    best = int(np.argmax(likelihoods))
    others = runners_up(likelihoods * (1 - _ALIKE[best]))
    return DecodedCharacter(mark, CHARACTERS[best], float(likelihoods[best]), others)


def runners_up(probabilities: np.ndarray) -> tuple[tuple[str, float], ...]:
    return tuple((CHARACTERS[i], float(probabilities[i])) for i in np.argsort(-probabilities)[:3])


def _shares(log_odds: np.ndarray) -> np.ndarray:
    odds = np.exp(log_odds - log_odds.max())
    return odds / odds.sum()


def _selections(marks: list[Mark]) -> list[tuple[float, list[int]]]:
    """The likeliest answers to which marks are characters, each with its log odds."""
    beam: list[tuple[float, list[int]]] = [(0.0, [])]
    for i, mark in enumerate(marks):
        # Hangul outside a Korean layout is some other script, and is left out.
        latin = float(mark.shapes @ _IS_LATIN)
        skip = math.log(1 - mark.presence * (0.9 + 0.1 * latin) + 1e-4)
        keep = math.log(mark.presence)
        grown = [(log_odds + skip, chosen) for log_odds, chosen in beam]
        for log_odds, chosen in beam:
            if len(chosen) < layouts.LONGEST:
                spacing = _spacing(marks[chosen[-1]], mark) if chosen else 0
                grown.append((log_odds + keep + spacing, [*chosen, i]))
        grown.sort(reverse=True)
        beam = [each for each in grown[:_BEAM] if each[0] > grown[0][0] - _BEAM_DEPTH]
    return [selection for selection in beam if selection[1]]


def _spacing(left: Mark, right: Mark) -> float:
    """The log odds of two characters standing this far apart."""
    if left.line != right.line:
        return 0
    pitches = (right.x - left.x) / PITCH
    return (
        -18 * max(0.68 - pitches, 0)
        - 1.2 * min(max(pitches - 1.2, 0), 0.6)
        - 3 * max(pitches - 2.8, 0)
    )
