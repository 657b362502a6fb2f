"""The odds of each way to spell a plate: the layouts of `layouts.toml`, and free text."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from efslp.errors import InputError
from efslp.plates.alphabet import DIGITS, LETTERS, OTHER_SHAPES, UMLAUTS, UNREAD

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PLACES = dict(sorted(_TABLE["places"].items()))
FREE_TEXT = "free"
CHOICES = ("auto", FREE_TEXT, *PLACES)
CHARACTERS = (*DIGITS, *LETTERS, *OTHER_SHAPES, UNREAD)
GAP, MAYBE_GAP, NO_GAP = " ", "_", ""

# Free text: its share of all plates, and how common each length is.
_FREE_SHARE, _FREE_SHARE_IF_CHOSEN = 0.22, 0.03
_LENGTH_SHARES = np.array([0, 0.2, 0.5, 2, 6, 13, 30, 30, 11, 4, 2, 1, 0.3]) / 100
LONGEST = len(_LENGTH_SHARES) - 1
# The chance of seeing a gap between two characters: in a layout, by what its pattern says.
_GAP_SEEN = {GAP: 0.85, MAYBE_GAP: 0.5, NO_GAP: 0.04}
# In free text: that chance; then that of a change of kind (letter, digit) without a gap and at one.
_FREE_GAP_SEEN, _FREE_CHANGE = 0.15, np.array([0.15, 0.65])
# How common a character is in a slot that allows it. Any other counts 1.
COMMONNESS = {"O": 0.3, "I": 0.3, "Ä": 0.3, "Ö": 0.3, "Ü": 0.3}
# And one that the slot does not list.
_UNREAD_ANYWHERE, _UMLAUT_ANYWHERE, _STRAY_IN_FREE_TEXT = 0.05, 0.2, 0.05

_FREE_LETTER = "free letter"
SLOTS = _TABLE["slots"] | {_FREE_LETTER: LETTERS} | {c: [c] for c in OTHER_SHAPES}
_SLOT_NUMBERS = {slot: number for number, slot in enumerate(SLOTS)}


def _slot_odds(slot: str) -> np.ndarray:
    allowed = set(SLOTS[slot])
    odds = np.array([(c in allowed) * COMMONNESS.get(c, 1) for c in CHARACTERS], np.float32)
    if allowed & set(DIGITS) and allowed & set(LETTERS):
        odds /= 2
    if slot == _FREE_LETTER:  # A syllable or a province that fits no layout is kept all the same.
        odds[len(DIGITS + LETTERS) :] = _STRAY_IN_FREE_TEXT
    for umlaut, letter in zip(UMLAUTS, "AOU", strict=True):
        if letter in allowed and umlaut not in allowed:
            odds[CHARACTERS.index(umlaut)] = _UMLAUT_ANYWHERE * odds[CHARACTERS.index(letter)]
    odds[-1] = _UNREAD_ANYWHERE
    return odds


SLOT_ODDS = np.array([_slot_odds(slot) for slot in SLOTS])  # [slot, character]


@dataclass(frozen=True)
class Patterns:
    """Every pattern of one length. Those of free text come last, from `first_free` on."""

    names: list[str]
    slots: np.ndarray  # [pattern, place]: rows of SLOT_ODDS
    log_odds: np.ndarray  # of each pattern, if no gap is seen
    gap_log_odds: np.ndarray  # [pattern, place]: what a gap after that place adds
    first_free: int


def check_layout(layout: str) -> None:
    if layout not in CHOICES:
        raise InputError(f"The layout must be one of {', '.join(CHOICES)}, not {layout!r}.")


def has_small_row(layout: str) -> bool:
    return PLACES.get(layout, {}).get("small_row", False)


@cache
def spellings(layout: str) -> list[tuple[str, list[str], list[str], float]]:
    """Each pattern's place, its slots, the gaps between them, and its share of the layouts."""
    places = {name: place for name, place in PLACES.items() if layout in ("auto", name)}
    total, found = sum(place["weight"] for place in places.values()), []
    for name, place in places.items():
        for pattern in place["patterns"]:
            spelled = list(_spelled_out(pattern))
            # Alternatives share a pattern as the characters of a slot do, and so cost nothing.
            counts = len(spelled) / (pattern.count("|") + 1)
            share = place["weight"] / total / len(place["patterns"]) / counts
            for each in spelled:
                slots, gaps = zip(*re.findall(r"([^ _])([ _]?)", each), strict=True)
                found.append((name, list(slots), list(gaps[:-1]), share))
    return found


def _spelled_out(pattern: str) -> Iterator[str]:
    """The pattern with each choice of its counts and alternatives."""
    parts = [
        either.split("|")
        if either
        else [one * n for n in range(int(least or 1), int(most or 1) + 1)]
        for either, one, least, most in re.findall(r"\((.*?)\)|(.)(?:\{(\d),(\d)\})?", pattern)
    ]
    return map("".join, product(*parts))


@cache
def patterns(layout: str, length: int) -> Patterns:
    listed = [each for each in spellings(layout) if len(each[1]) == length]
    free_share = _FREE_SHARE if layout == "auto" else _FREE_SHARE_IF_CHOSEN
    slots = [[_SLOT_NUMBERS[slot] for slot in each[1]] for each in listed]
    shares = [(1 - free_share) * each[3] for each in listed]
    seen = np.array([[_GAP_SEEN[gap] for gap in each[2]] for each in listed])
    seen = seen.reshape(len(listed), length - 1)

    is_letter = np.array(list(product((False, True), repeat=length)))
    slots += np.where(is_letter, _SLOT_NUMBERS[_FREE_LETTER], _SLOT_NUMBERS["D"]).tolist()
    shares += [free_share * _LENGTH_SHARES[length] / 2] * len(is_letter)
    changes = np.where(np.diff(is_letter)[..., None], _FREE_CHANGE, 1 - _FREE_CHANGE)

    without_gap = np.log(np.vstack([1 - seen, (1 - _FREE_GAP_SEEN) * changes[..., 0]]))
    with_gap = np.log(np.vstack([seen, _FREE_GAP_SEEN * changes[..., 1]]))
    names = [each[0] for each in listed] + [FREE_TEXT] * len(is_letter)
    log_odds = np.log(shares) + without_gap.sum(axis=1)
    return Patterns(names, np.array(slots), log_odds, with_gap - without_gap, len(listed))
