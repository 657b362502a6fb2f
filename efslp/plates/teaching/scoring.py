"""Keep some plates out of the training, and count what a reader makes of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from efslp.errors import InputError
from efslp.plates.alphabet import as_figures
from efslp.plates.results import Plate

HELD_OUT = 0.2
MOST_HELD_OUT = 0.9


@dataclass(frozen=True)
class Compared:
    """A text that was read, beside the true one. O counts as 0, and I as 1."""

    truth: str
    text: str

    @classmethod
    def of(cls, truth: str, plates: Sequence[Plate]) -> Compared:
        return cls(truth, plates[0].text if plates else "")

    @property
    def errors(self) -> int:
        """How many characters are wrong, missing or extra."""
        truth, text = as_figures(self.truth), as_figures(self.text)
        edits = SequenceMatcher(None, truth, text).get_opcodes()
        return sum(max(b - a, d - c) for kind, a, b, c, d in edits if kind != "equal")


@dataclass(frozen=True)
class Accuracy:
    plates: int
    right: int
    character_errors: int

    @classmethod
    def of(cls, compared: Sequence[Compared]) -> Accuracy:
        return cls(
            len(compared),
            sum(not each.errors for each in compared),
            sum(each.errors for each in compared),
        )


def held_out_texts(texts: Iterable[str], share: float, seed: int = 0) -> set[str]:
    """Plates are held out by their text, so that no photo of a tested plate is trained on."""
    if not 0 <= share <= MOST_HELD_OUT:
        raise InputError(f"The held-out share must be from 0 to {MOST_HELD_OUT}, not {share}.")
    distinct = sorted(set(texts))
    count = int(share * len(distinct) + 1e-9)
    return {distinct[i] for i in np.random.default_rng(seed).permutation(len(distinct))[:count]}
