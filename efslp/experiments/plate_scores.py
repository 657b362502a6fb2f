"""Score the reader on labelled images. Only its first answer counts, and it gets no hint."""

import statistics
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from efslp.errors import InputError
from efslp.imaging.loading import load_image
from efslp.plates.alphabet import as_figures, fold
from efslp.plates.reader import Model, read_character, read_plates
from efslp.plates.results import SURE, Character, Plate
lazy from efslp.tables.labels import Label

ALL, LATIN, DIGITS, HANGUL = "all", "A-Z, 0-9", "digits", "Hangul"
CHINA, NOT_CHINA = "cn", "not cn"
# The labels of these regions mix up O with 0, and I with 1.
_LOOSE_REGIONS = ("us", "eu")


@dataclass(frozen=True)
class Answer:
    label: Label
    text: str = ""
    confidence: float = 0
    seconds: float = 0  # of CPU, without loading the file
    error: str = ""

    @property
    def exact(self) -> bool:
        """The whole text is right. O counts as 0 and I as 1 only where the labels mix them up."""
        if self.label.region in _LOOSE_REGIONS:
            return as_figures(self.text) == as_figures(self.label.text)
        return self.strict

    @property
    def strict(self) -> bool:
        return self.text == self.label.text

    @property
    def folded(self) -> bool:
        """Right in A-Z and 0-9, with O as 0 and I as 1. A label with none of those is strict."""
        wanted = fold(self.label.text)
        return fold(self.text) == wanted if wanted else self.strict


@dataclass(frozen=True)
class Score:
    """Counts of images. A file that cannot be opened counts as wrong."""

    kind: str
    group: str  # ALL, a region or NOT_CHINA; for glyphs LATIN, DIGITS (a part of LATIN) or HANGUL
    images: int
    exact: int
    strict: int
    folded: int
    sure: int  # read with a confidence of SURE or more
    sure_exact: int
    sure_strict: int
    sure_folded: int
    median_ms: float


def answer(label: Label, model: Model, layout: str = "auto") -> Answer:
    try:
        image = load_image(label.path)
    except InputError as error:
        return Answer(label, error=str(error))
    start = time.process_time()
    found: Sequence[Plate | Character]
    if label.kind == "glyph":
        found = [read_character(image, model=model)]
    else:
        found = read_plates(image, layout=layout, model=model)
    seconds = time.process_time() - start
    if not found:
        return Answer(label, seconds=seconds)
    return Answer(label, found[0].text, found[0].confidence, seconds)


def scores(answers: Sequence[Answer]) -> list[Score]:
    """A score for each kind of image and its groups, and one for crops and scenes together."""
    members = defaultdict(list)
    kinds = {each.label.kind for each in answers}
    chinese_kinds = {each.label.kind for each in answers if each.label.region == CHINA}
    for each in answers:
        kind, region = each.label.kind, each.label.region
        for group in _groups(each.label):
            members[kind or "plate", group].append(each)
        if kind in chinese_kinds and region != CHINA:
            members[kind, NOT_CHINA].append(each)
        if kind in ("crop", "scene") and kinds >= {"crop", "scene"}:
            members["together", ALL].append(each)
    order = sorted(members, key=lambda key: (key[0], key[1] != ALL, key[1].lower()))
    return [_score(*key, members[key]) for key in order]


def _groups(label: Label) -> set[str]:
    if label.kind != "glyph":
        return {ALL, label.region or ALL}
    if label.text.isdigit():
        return {LATIN, DIGITS}
    return {LATIN if label.text.isascii() else HANGUL}


def _score(kind: str, group: str, answers: list[Answer]) -> Score:
    def right(among: list[Answer]) -> tuple[int, int, int]:
        return (
            sum(a.exact for a in among),
            sum(a.strict for a in among),
            sum(a.folded for a in among),
        )

    sure = [each for each in answers if each.confidence >= SURE]
    seconds = statistics.median([each.seconds for each in answers if not each.error] or [0])
    counts = (len(answers), *right(answers), len(sure), *right(sure))
    return Score(kind, group, *counts, round(1000 * seconds, 2))
