"""A training run, with what the player needs to know in order to show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy import ndarray

from efslp.datasets.dataset import Dataset
from efslp.datasets.fuzzify import Fuzzifier
lazy from efslp.network.trainer import Trainer


@dataclass(frozen=True, eq=False)
class Plane:
    """Patterns that are points in the unit square, so that the answers make a surface."""

    training: Dataset
    held_out: Dataset
    fuzzifier: Fuzzifier


@dataclass(frozen=True, eq=False)
class Run:
    trainer: "Trainer"  # noqa: UP037, or the dataclass would load Numba before the page is up
    class_names: Sequence[str]
    held_out: tuple[ndarray, ndarray] | None = None  # memberships and classes
    input_names: Sequence[str] = ()  # one for each membership, or none
    image_shape: tuple[int, int] | None = None  # if the memberships make a picture
    plane: Plane | None = None
    title: str = ""  # tells racers apart

    @property
    def has_held_out(self) -> bool:
        return self.held_out is not None and len(self.held_out[1]) > 0


def membership_names(columns: Sequence[str], fuzzifier: Fuzzifier) -> list[str]:
    """Each column's name, numbered where it has several fuzzy sets."""
    if fuzzifier.kind == "grid":
        return []
    return [
        f"{name} {i + 1}/{sets}" if sets > 1 else str(name)
        for name, sets in zip(columns, fuzzifier.sets_per_column, strict=False)
        for i in range(sets)
    ]
