"""Teach the reader a user's plates, and test it on some that were kept out of the training."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from efslp.errors import InputError
from efslp.imaging.loading import load_image
from efslp.plates.files.batch import in_parallel
from efslp.plates.files.boxes import around
from efslp.plates.reader import read_plates
from efslp.plates.results import Box
from efslp.plates.somas import Somas
from efslp.plates.teaching.aligning import align, clean_text
from efslp.plates.teaching.scoring import HELD_OUT, Accuracy, Marked
from efslp.plates.teaching.split import Found, PlateSplit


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
    split = PlateSplit({index: plate.text for index, plate in enumerate(plates)}, held_out, seed)
    with in_parallel(_rows_or_reason, [plates[i] for i in split.training], workers) as finding:
        found = list(finding)
    training = split.prepare(found, from_scratch)
    training.trainer.run()
    model, before, after = training.model(), [], []
    for index, text in split.held_out.items():
        try:
            image = plates[index].pixels()
            before.append(Marked.of(text, read_plates(image)))
            after.append(Marked.of(text, read_plates(image, model=model)))
        except InputError as error:
            split.skipped[index] = error
    scores, skipped = (Accuracy.of(before), Accuracy.of(after)), sorted(split.skipped.items())
    return Taught(model, len(split.training), *scores, dict(skipped), training.unseen)


def _rows_or_reason(plate: Corrected) -> Found:
    try:
        return align(plate.pixels(), clean_text(plate.text))
    except InputError as error:
        return error.with_traceback(None)  # Its frames hold the picture.
