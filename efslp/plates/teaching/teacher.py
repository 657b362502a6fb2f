"""Teach the reader a user's plates, and test it on some that were kept out of the training."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from efslp.errors import InputError
from efslp.imaging.loading import load_image
from efslp.plates.batch import in_parallel
from efslp.plates.boxes import around
from efslp.plates.reader import read_plates
from efslp.plates.results import Box
from efslp.plates.somas import Somas
from efslp.plates.teaching.aligning import LabelledRow, align, clean_text
from efslp.plates.teaching.marking import HELD_OUT, Accuracy, Marked, held_out_texts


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

    from efslp.plates.teaching.lesson import Lesson  # Loads Numba, which the workers did not need.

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


def _rows_or_reason(plate: Corrected) -> list[LabelledRow] | InputError:
    try:
        return align(plate.pixels(), clean_text(plate.text))
    except InputError as error:
        return error
