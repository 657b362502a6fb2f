"""Plate layouts, as data. They steer the decoder, and free text is always a candidate too."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product

import numpy as np

from efslp.errors import InputError
from efslp.plates.alphabet import DIGITS, LETTERS, REGION_SYLLABLES, REGIONS, SYLLABLES

# What each letter of a layout stands for. A Hangul syllable stands for itself.
SLOTS = {
    "D": tuple(DIGITS),
    "N": tuple(DIGITS[1:]),
    "L": tuple(LETTERS),
    "F": tuple(c for c in LETTERS if c not in "IOU"),
    "C": tuple(c for c in LETTERS if c not in "AEIOU"),
    "H": tuple(SYLLABLES),
    "R": REGIONS,  # stacked, in the place of one character
} | {syllable: (syllable,) for syllable in sorted(set("".join(REGIONS)))}

LAYOUTS = {
    "korea": ["DDHDDDD", "DDDHDDDD", "RDDHDDDD"]
    + [region + number + "HDDDD" for region in REGIONS for number in ("D", "DD")],
    "brazil": ["LLLDDDD", "LLLDLDD"],
    "france-italy": ["FFDDDFF"],
    "central-europe": ["LLDDDLL"],
    "spain": ["DDDDCCC"],
    "britain": ["LLDDLLL"],
    "germany": [
        "L" * letters + "N" + "D" * more
        for letters, more in product((2, 3, 4, 5), range(4))
        if letters + more < 8
    ],
    "usa": ["LLLDDD", "DDDLLL", "LLLDDDD", "DLLLDDD"],
}
FREE_TEXT = "free"
CHOICES = ("auto", FREE_TEXT, *LAYOUTS)
CHARACTERS = (*DIGITS, *LETTERS, *SYLLABLES, *REGION_SYLLABLES, *REGIONS)
ALLOWED = np.array([[c in slot for c in CHARACTERS] for slot in SLOTS.values()], np.float32)

# All below are natural logarithms of odds. None outweighs a clearly read character.
_LENGTH_ODDS = {1: -6, 2: -5, 3: -3.5, 4: -1.5, 5: -0.8, 6: 0, 7: 0, 8: -0.8, 9: -2.5, 10: -3.5}
_SWITCH_ODDS = -0.7  # for each change between letters and digits in free text
_LAYOUT_ODDS = defaultdict(lambda: 0.8, {"korea": 2.5, "germany": -1.0})
_CHOSEN_ODDS = 4.0
LONGEST = max(_LENGTH_ODDS)


@dataclass(frozen=True)
class Patterns:
    """Every candidate layout of one length."""

    names: list[str]
    slots: np.ndarray  # (layouts, length) of indices into SLOTS
    log_odds: np.ndarray


def check_layout(layout: str) -> None:
    if layout not in CHOICES:
        raise InputError(f"The layout must be one of {', '.join(CHOICES)}, not {layout!r}.")


@cache
def patterns(layout: str, length: int) -> Patterns:
    def odds_of(name: str) -> float:
        return _LENGTH_ODDS[min(length, 6)] + (
            _CHOSEN_ODDS if name == layout else _LAYOUT_ODDS[name]
        )

    found = [
        (name, pattern, odds_of(name))
        for name, listed in LAYOUTS.items()
        for pattern in listed
        if len(pattern) == length and layout in ("auto", name)
    ]
    for kinds in product("DL", repeat=length):
        switches = sum(a != b for a, b in pairwise(kinds))
        found.append((FREE_TEXT, "".join(kinds), _LENGTH_ODDS[length] + _SWITCH_ODDS * switches))
    names, listed, log_odds = zip(*found, strict=True)
    index = {slot: i for i, slot in enumerate(SLOTS)}
    slots = np.array([[index[slot] for slot in pattern] for pattern in listed])
    # Where nothing else decides, O is 0 and a bare stroke is 1.
    letters = np.array([pattern.count("L") for pattern in listed])
    return Patterns(list(names), slots, np.array(log_odds) - 0.01 * letters)
