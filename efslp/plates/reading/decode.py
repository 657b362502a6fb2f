"""From marks that may be characters to the likeliest text, by Bayes' rule.

The odds of a text are those of its choice of marks, times those of its pattern (`layouts`), times
the somas' probability for each of its characters.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from efslp.plates import layouts
from efslp.plates.alphabet import SHAPES, STROKE, UNREAD, as_figures, shapes_of
from efslp.plates.layouts import CHARACTERS, SLOT_ODDS
from efslp.plates.reading.marks import Mark, gaps, selections

_PRINTED_AS = np.array([[shape in shapes_of(c) for c in CHARACTERS] for shape in SHAPES], "f4")
_LOOKS = np.array([as_figures(c) for c in CHARACTERS])
_ALIKE = (_LOOKS[:, None] == _LOOKS).astype(np.float32)  # O and 0 are, and I and 1
_STROKE = SHAPES.index(STROKE)
_FLOOR = 1e-7  # No character is quite impossible.
# A faint character is better shown as doubtful than lost. These odds add nothing to a confidence.
_FOR_KEEPING = 2
_RUNNERS_UP = 3
# As evidence of text, what a bare stroke and unread ink count for, and what each mark costs.
_STROKE_COUNTS, _UNREAD_COUNTS, _MARK_COSTS = 0.4, 0.5, 0.3


@dataclass(frozen=True, eq=False)
class DecodedCharacter:
    mark: Mark
    index: int  # in CHARACTERS
    chances: np.ndarray  # of each of CHARACTERS standing here

    @property
    def text(self) -> str:
        return CHARACTERS[self.index]

    @property
    def confidence(self) -> float:
        return 0 if self.text == UNREAD else min(float(self.chances[self.index]), 1)

    @cached_property
    def runners_up(self) -> tuple[tuple[str, float], ...]:
        chances = self.chances[:-1]  # UNREAD is no runner-up.
        best = [i for i in np.argsort(-chances)[: _RUNNERS_UP + 1].tolist() if i != self.index]
        return tuple((CHARACTERS[i], float(chances[i])) for i in best[:_RUNNERS_UP])

    @cached_property
    def seen(self) -> float:
        """The probability that the somas alone give it, with no help from a layout."""
        return float(self.mark.presence * (self.mark.shapes @ _PRINTED_AS[:, self.index]))

    @property
    def evidence(self) -> float:
        counts = 1 - (1 - _STROKE_COUNTS) * float(self.mark.shapes[_STROKE])
        counts *= _UNREAD_COUNTS if self.text == UNREAD else 1
        return (1 + _MARK_COSTS) * counts * (self.mark.presence * self.seen) ** 0.5 - _MARK_COSTS


@dataclass(frozen=True, eq=False)
class Decoding:
    choices: list[DecodedCharacter]
    layout: str = layouts.FREE_TEXT
    chance: float = 0  # that this is the text
    chance_of_shapes: float = 0  # the same, if O may be 0 and I may be 1
    chance_of_free_text: float = 1  # that it is spelled by no layout
    # Texts that take other marks for characters, with their chances.
    rivals: tuple[tuple[str, float], ...] = ()

    @cached_property
    def text(self) -> str:
        return "".join(choice.text for choice in self.choices)

    @cached_property
    def evidence(self) -> float:
        """About the number of characters that were clearly seen, less those that were not."""
        return sum(choice.evidence for choice in self.choices)

    def alternatives(self) -> list[tuple[str, float]]:
        """Other whole texts and their chances, likeliest first."""
        texts, found = [choice.text for choice in self.choices], dict(self.rivals)
        for place, choice in enumerate(self.choices):
            for other, chance in choice.runners_up:
                text = "".join([*texts[:place], other, *texts[place + 1 :]])
                found[text] = self.chance * chance / float(choice.chances[choice.index])
        found.pop(self.text, None)
        return sorted(found.items(), key=lambda each: -each[1])


def decode(marks: list[Mark], layout: str) -> Decoding:
    """Weigh each choice of marks under each pattern, and spell out the likeliest pair."""
    if not (candidates := selections(marks)):
        return Decoding([])
    likelihoods = np.array([mark.shapes for mark in marks], np.float32) @ _PRINTED_AS + _FLOOR
    in_slot = likelihoods @ SLOT_ODDS.T
    log_in_slot, odds = np.log(in_slot), []
    for log_odds, chosen in candidates:
        patterns = layouts.patterns(layout, len(chosen))
        spelling = patterns.log_odds + patterns.gap_log_odds @ gaps([marks[i] for i in chosen])
        odds.append(np.exp(log_odds + spelling + log_in_slot[chosen, patterns.slots].sum(axis=1)))
    sums = np.array([each.sum() for each in odds]) + 1e-300
    shares = sums / sums.sum()
    ranks = shares * [_FOR_KEEPING ** len(chosen) for _, chosen in candidates]

    def spelled(which: int) -> np.ndarray:
        chosen = candidates[which][1]
        slots = layouts.patterns(layout, len(chosen)).slots[odds[which].argmax()]
        return (likelihoods[chosen] * SLOT_ODDS[slots]).argmax(axis=1)

    winner, *others = np.argsort(-ranks)[:_RUNNERS_UP].tolist()
    chosen, by_pattern = candidates[winner][1], odds[winner] / sums[winner]
    patterns, characters = layouts.patterns(layout, len(chosen)), spelled(winner)
    places, likelihoods_here, in_slot = np.arange(len(chosen)), likelihoods[chosen], in_slot[chosen]

    def chance(accepted: np.ndarray) -> float:
        """That each place holds one of the characters accepted there."""
        right = (likelihoods_here * accepted) @ SLOT_ODDS.T / in_slot
        return min(
            float(shares[winner] * by_pattern @ right[places, patterns.slots].prod(axis=1)), 1
        )

    slot_shares = np.array(
        [np.bincount(each, by_pattern, len(SLOT_ODDS)) for each in patterns.slots.T]
    )
    chances = (slot_shares / in_slot).astype(np.float32) @ SLOT_ODDS * likelihoods_here
    # The likeliest pattern's text may yet lose to one that many patterns allow.
    every = np.arange(len(CHARACTERS))
    texts = {tuple(characters.tolist()), tuple(chances.argmax(axis=1).tolist())}
    best_chance, text = max((chance(np.array(each)[:, None] == every), each) for each in texts)
    present = np.zeros(len(marks))
    for share, (_, each) in zip(shares, candidates, strict=True):
        present[each] += share
    return Decoding(
        [
            DecodedCharacter(marks[i], index, present[i] * chances[place])
            for place, (i, index) in enumerate(zip(chosen, text, strict=True))
        ],
        patterns.names[by_pattern.argmax()],
        best_chance,
        chance(_ALIKE[list(text)]),
        float(by_pattern[patterns.first_free :].sum()),
        tuple(
            ("".join(CHARACTERS[i] for i in spelled(each)), float(shares[each])) for each in others
        ),
    )


def decode_one(mark: Mark) -> DecodedCharacter:
    """With no neighbours to go by, O reads as 0 and a bare stroke as 1."""
    chances = mark.presence * mark.shapes @ _PRINTED_AS
    best = int(np.argmax(chances))
    return DecodedCharacter(
        mark, best, chances * (1 - _ALIKE[best] + (np.arange(len(chances)) == best))
    )
