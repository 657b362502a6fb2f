"""Teach the reader a user's plates, and test it on some that were kept out of the training."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from efslp.errors import InputError
from efslp.imaging.loading import load_image
from efslp.plates.aligning import LabelledRow, align, clean_text
from efslp.plates.batch import in_parallel
from efslp.plates.boxes import around
from efslp.plates.reader import read_plates
from efslp.plates.results import Box, Plate
from efslp.plates.somas import Somas

HELD_OUT = 0.2
MOST_HELD_OUT = 0.9
_LOOK_ALIKES = str.maketrans("OI", "01")


@dataclass(frozen=True, eq=False)
class Corrected:
    """A picture and its plate's true text. `box` says which plate, if there are several."""

    image: np.ndarray | bytes | str | os.PathLike[str]
    text: str
    box: Box | None = None

    def pixels(self) -> np.ndarray:
        image = self.image if isinstance(self.image, np.ndarray) else load_image(self.image)
        part = around(image, self.box, 0.6) if self.box else image
        if self.box and not part.size:
            raise InputError("The box lies outside the image.")
        return part


@dataclass(frozen=True)
class Marked:
    """A text that was read, beside the true one. O counts as 0, and I as 1."""

    truth: str
    text: str

    @classmethod
    def of(cls, truth: str, plates: Sequence[Plate]) -> "Marked":
        return cls(truth, plates[0].text if plates else "")

    @property
    def errors(self) -> int:
        """How many characters are wrong, missing or extra."""
        truth, text = (each.translate(_LOOK_ALIKES) for each in (self.truth, self.text))
        edits = SequenceMatcher(None, truth, text).get_opcodes()
        return sum(max(b - a, d - c) for kind, a, b, c, d in edits if kind != "equal")


@dataclass(frozen=True)
class Accuracy:
    plates: int
    right: int
    character_errors: int

    @classmethod
    def of(cls, marked: Sequence[Marked]) -> "Accuracy":
        return cls(len(marked), sum(not m.errors for m in marked), sum(m.errors for m in marked))


@dataclass(frozen=True)
class Taught:
    model: Somas
    trained_on: int  # plates
    before: Accuracy  # of the shipped reader, on the held-out plates
    after: Accuracy
    skipped: dict[int, InputError]  # why, by the plate's place in the list
    unseen: str  # the letters and digits that no training plate shows


def teach(
    plates: Sequence[Corrected],
    from_scratch: bool = False,
    held_out: float = HELD_OUT,
    seed: int = 0,
    workers: int | None = 1,
) -> Taught:
    """Train onward from the shipped reader or, from scratch, on 32x32 contours.

    A plate that cannot be used is skipped. Raises InputError if none is left to train on.
    """
    texts, skipped = {}, {}
    for index, plate in enumerate(plates):
        try:
            texts[index] = clean_text(plate.text)
        except InputError as error:
            skipped[index] = error
    tested = held_out_texts(texts.values(), held_out, seed)
    training = [index for index, text in texts.items() if text not in tested]
    rows: list[LabelledRow] = []
    with in_parallel(_rows_or_reason, [plates[i] for i in training], workers) as found:
        for index, each in zip(training, found, strict=True):
            if isinstance(each, InputError):
                skipped[index] = each
            else:
                rows += each
    if not rows and skipped:
        raise InputError(f"No plate can be trained on. The first: {skipped[min(skipped)]}")

    from efslp.plates.lesson import Lesson  # Loads Numba, which the workers did not need.

    lesson = Lesson(rows, from_scratch, seed)
    lesson.trainer.run()
    model, before, after = lesson.model(), [], []
    for index in (index for index, text in texts.items() if text in tested):
        try:
            image = plates[index].pixels()
            before.append(Marked.of(texts[index], read_plates(image)))
            after.append(Marked.of(texts[index], read_plates(image, model=model)))
        except InputError as error:
            skipped[index] = error
    used = len(set(training) - set(skipped))
    return Taught(
        model,
        used,
        Accuracy.of(before),
        Accuracy.of(after),
        dict(sorted(skipped.items())),
        lesson.unseen,
    )


def held_out_texts(texts: Iterable[str], share: float, seed: int = 0) -> set[str]:
    """Plates are held out by their text, so that no photo of a tested plate is trained on."""
    if not 0 <= share <= MOST_HELD_OUT:
        raise InputError(f"The held-out share must be from 0 to {MOST_HELD_OUT}, not {share}.")
    distinct = sorted(set(texts))
    count = int(share * len(distinct) + 1e-9)
    return {distinct[i] for i in np.random.default_rng(seed).permutation(len(distinct))[:count]}


def _rows_or_reason(plate: Corrected) -> list[LabelledRow] | InputError:
    try:
        return align(plate.pixels(), clean_text(plate.text))
    except InputError as error:
        return error
