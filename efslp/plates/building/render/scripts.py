"""The characters of `scripts.toml`: those that the reader learns as unknown."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from efslp.plates.alphabet import SHAPES

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_SKIPPED = {*_TABLE["look_alikes"], *SHAPES}


@dataclass(frozen=True)
class Script:
    odds: float
    characters: str
    fonts: list[str]


def _script(odds: float, spans: str, fonts: str) -> Script:
    codes = (code for span in spans.split() for code in range(ord(span[0]), ord(span[-1]) + 1))
    return Script(odds, "".join(c for c in map(chr, codes) if c not in _SKIPPED), fonts.split())


SCRIPTS = {name: _script(**entry) for name, entry in _TABLE["scripts"].items()}
_LISTED = list(SCRIPTS.values())
_SHARES = np.array([script.odds for script in _LISTED]) / sum(script.odds for script in _LISTED)


def any_character(rng: np.random.Generator) -> tuple[str, str]:
    """A font's name, and a character that it has."""
    script = _LISTED[rng.choice(len(_LISTED), p=_SHARES)]
    font = script.fonts[rng.integers(len(script.fonts))]
    return font, script.characters[rng.integers(len(script.characters))]
