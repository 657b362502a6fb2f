"""Teach the reader a user's plates, and test it on some that were kept out of the training."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from efslp.errors import InputError
from efslp.imaging.loading import load_image
from efslp.plates.files.boxes import around
from efslp.plates.files.pool import in_parallel
from efslp.plates.reader import Picture, read_plates
from efslp.plates.results import Box
from efslp.plates.somas import Somas
from efslp.plates.teaching.aligning import LabelledRow, align, clean_text
from efslp.plates.teaching.scoring import HELD_OUT, Accuracy, Compared, held_out_texts
lazy from efslp.plates.teaching.training import ReaderTraining


@dataclass(frozen=True, eq=False)
class Corrected:
    """A picture and its plate's true text. `box` says which plate, if there are several."""

    image: Picture
    text: str
    box: Box | None = None

    def pixels(self) -> np.ndarray:
        image = load_image(self.image)
        part = around(image, self.box, 0.6) if self.box else image
        if not part.size:
            raise InputError("The box lies outside the image.")
        return part


@dataclass(frozen=True)
class Taught:
    """Plates are known by their places in the list that was taught."""

    model: Somas
    trained_on: int  # plates
    held_out: dict[int, tuple[Compared, Compared]]  # read by the shipped reader, then by `model`
    skipped: dict[int, InputError]  # why each could not be used
    unseen: str  # the letters and digits that no training plate shows

    @property
    def before(self) -> Accuracy:
        return Accuracy.of([before for before, _ in self.held_out.values()])

    @property
    def after(self) -> Accuracy:
        return Accuracy.of([after for _, after in self.held_out.values()])


class Teaching:
    """The steps of `teach`, for who wants to watch: make one, run `training.trainer`, `finish`.

    `progress` is told how many plates have been searched for their characters, and of how many.
    """

    def __init__(
        self,
        plates: Sequence[Corrected],
        from_scratch: bool = False,
        held_out: float = HELD_OUT,
        seed: int = 0,
        workers: int | None = 1,
        progress: Callable[[int, int], object] = lambda done, total: None,
    ) -> None:
        self.skipped: dict[int, InputError] = {}
        texts = {}
        for index, plate in enumerate(plates):
            try:
                texts[index] = clean_text(plate.text)
            except InputError as error:
                self.skipped[index] = error
        tested = held_out_texts(texts.values(), held_out, seed)
        self._held_out = {index: plates[index] for index in texts if texts[index] in tested}

        rows: list[LabelledRow] = []
        self._held_out_rows: list[LabelledRow] = []
        self.trained_on = 0
        with in_parallel(_rows_or_reason, [plates[index] for index in texts], workers) as results:
            for done, (index, found) in enumerate(zip(texts, results, strict=True), 1):
                if index in self._held_out:  # Without rows it is still read, and counts.
                    self._held_out_rows += found if isinstance(found, list) else []
                elif isinstance(found, InputError):
                    self.skipped[index] = found
                else:
                    rows += found
                    self.trained_on += 1
                progress(done, len(texts))
        if not rows and self.skipped:
            first = self.skipped[min(self.skipped)]
            raise InputError(f"No plate can be trained on. The first: {first}")
        self.training = ReaderTraining(rows, from_scratch, seed)

    def held_out_characters(self) -> tuple[np.ndarray, np.ndarray] | None:
        """Memberships and classes, to test the somas on while they learn."""
        return self.training.characters(self._held_out_rows)

    def finish(self) -> Taught:
        """Make the model, and read the held-out plates with it and without."""
        model, compared = self.training.model(), {}
        for index, plate in self._held_out.items():
            try:
                image, text = plate.pixels(), clean_text(plate.text)
                before, after = read_plates(image), read_plates(image, model=model)
                compared[index] = Compared.of(text, before), Compared.of(text, after)
            except InputError as error:
                self.skipped[index] = error
        skipped = dict(sorted(self.skipped.items()))
        return Taught(model, self.trained_on, compared, skipped, self.training.unseen)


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
    teaching = Teaching(plates, from_scratch, held_out, seed, workers)
    teaching.training.trainer.run()
    return teaching.finish()


def _rows_or_reason(plate: Corrected) -> list[LabelledRow] | InputError:
    try:
        return align(plate.pixels(), clean_text(plate.text))
    except InputError as error:
        return error.with_traceback(None)  # Its frames hold the picture.
