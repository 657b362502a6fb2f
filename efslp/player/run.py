"""A training run, with what the player needs to know in order to show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy import ndarray

from efslp.datasets.dataset import Dataset
from efslp.datasets.fuzzify import Fuzzifier
lazy from efslp.network.trainer import Trainer
lazy from efslp.plates.paper.cutting import CutPlate


@dataclass(frozen=True, eq=False)
class Plane:
    """Patterns that are points in the unit square, so that the answers make a surface."""

    training: Dataset
    held_out: Dataset
    fuzzifier: Fuzzifier


@dataclass(frozen=True, eq=False)
class Run:
    # Two types are quoted, or the dataclass would load Numba and OpenCV before the page is up.
    trainer: "Trainer"  # noqa: UP037
    class_names: Sequence[str]
    held_out: tuple[ndarray, ndarray] | None = None  # memberships and classes
    input_names: Sequence[str] = ()  # one for each membership, or none
    image_shape: tuple[int, int] | None = None  # if the memberships make a picture
    plane: Plane | None = None
    plate: "CutPlate | None" = None  # noqa: UP037
    title: str = ""  # tells racers apart

    @property
    def has_held_out(self) -> bool:
        return self.held_out is not None and len(self.held_out[1]) > 0

    @property
    def size(self) -> int:
        """About how many bytes its patterns take, as given and as the trainer keeps them."""
        held_out = self.held_out[0].nbytes if self.held_out else 0
        return 2 * self.trainer.memberships.nbytes + held_out


def membership_names(columns: Sequence[str], fuzzifier: Fuzzifier) -> list[str]:
    """Each column's name, numbered where it has several fuzzy sets."""
    if fuzzifier.kind == "grid":
        return []
    return [
        f"{name} {i + 1}/{sets}" if sets > 1 else str(name)
        for name, sets in zip(columns, fuzzifier.sets_per_column, strict=False)
        for i in range(sets)
    ]
