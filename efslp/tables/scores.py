"""How right a model's answers are, with what it takes to judge the figure."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from efslp.tables.columns import category_key
from efslp.wording import counted, listing, quote


@dataclass(frozen=True)
class Score:
    rows: int
    accuracy: float
    commonest: str  # the class of the most rows
    baseline: float  # the accuracy of always answering that class
    never_found: tuple[str, ...]  # the classes of which no row is answered rightly

    def sentences(self, kind: str) -> list[str]:
        """The accuracy, and then its context. `kind` says what rows they are: "held out"."""
        rows = counted(self.rows, f"{kind.replace(' ', '-')} row")
        return [
            f"Right: {self.accuracy:.1%} of {rows}.",
            f"Always answering {quote(self.commonest)} would score {self.baseline:.1%}.",
            *[f"Never found: {listing(list(self.never_found))}."] * bool(self.never_found),
        ]


def score(answers: np.ndarray, truth: np.ndarray) -> Score:
    spelling: dict[str, str] = {}
    rows, right = Counter[str](), Counter[str]()
    for (answer, label), count in Counter(zip(answers, truth, strict=True)).items():
        name = spelling.setdefault(category_key(label), label)
        rows[name] += count
        right[name] += count * (category_key(answer) == category_key(label))
    commonest, most = rows.most_common(1)[0]
    never_found = tuple(sorted(name for name in rows if not right[name]))
    return Score(len(truth), right.total() / len(truth), commonest, most / len(truth), never_found)
