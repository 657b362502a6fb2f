"""Which of a user's plates are trained on, which are held out, and which cannot be used."""

from collections.abc import Iterable, Mapping

from efslp.errors import InputError
from efslp.plates.teaching.aligning import LabelledRow, clean_text
from efslp.plates.teaching.scoring import held_out_texts
lazy from efslp.plates.teaching.training import ReaderTraining

Found = list[LabelledRow] | InputError  # a plate's rows, or why there are none


class PlateSplit[Key]:
    def __init__(self, typed: Mapping[Key, str], held_out: float, seed: int = 0) -> None:
        self.seed, texts = seed, {}
        self.skipped: dict[Key, InputError] = {}
        for key, text in typed.items():
            try:
                texts[key] = clean_text(text)
            except InputError as error:
                self.skipped[key] = error
        tested = held_out_texts(texts.values(), held_out, seed)
        self.training = {key: text for key, text in texts.items() if text not in tested}
        self.held_out = {key: text for key, text in texts.items() if text in tested}

    def prepare(self, found: Iterable[Found], from_scratch: bool) -> ReaderTraining:
        """`found` has an entry for each of `training`, which loses the plates without rows."""
        rows: list[LabelledRow] = []
        for key, each in zip(list(self.training), found, strict=True):
            if isinstance(each, InputError):
                del self.training[key]
                self.skipped[key] = each
            else:
                rows += each
        if not rows and self.skipped:
            first = next(iter(self.skipped.values()))
            raise InputError(f"No plate can be trained on. The first: {first}")

        return ReaderTraining(rows, from_scratch, self.seed)
