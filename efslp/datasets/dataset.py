"""Patterns with their classes, as every source of data hands them over."""

from dataclasses import dataclass, replace

import numpy as np
from numpy import ndarray

from efslp.network.settings import checked_number


@dataclass(frozen=True, eq=False)
class Dataset:
    inputs: ndarray  # [pattern, column], not yet fuzzified
    classes: ndarray  # [pattern]: an index into `class_names`
    class_names: tuple[str, ...]
    input_names: tuple[str, ...] = ()
    image_shape: tuple[int, int] | None = None
    groups: ndarray | None = None  # [pattern]: those of one group are held out together

    def split(self, test_share: float, seed: int = 0) -> tuple[Dataset, Dataset]:
        """A training part, and a test part with that share of each class, or of the groups."""
        checked_number("the test share", test_share, 0.0, 0.9)
        rng, held_out = np.random.default_rng(seed), np.zeros(len(self.classes), bool)

        def some(of: ndarray) -> ndarray:
            return rng.permutation(of)[: min(round(test_share * len(of)), len(of) - 1)]

        if self.groups is not None:
            held_out = np.isin(self.groups, some(np.unique(self.groups)))
        else:  # Unlike scikit-learn's stratified split, this accepts a class of one pattern.
            for label in np.unique(self.classes):
                held_out[some(np.flatnonzero(self.classes == label))] = True
        return self._rows(~held_out), self._rows(held_out)

    def _rows(self, chosen: ndarray) -> Dataset:
        groups = None if self.groups is None else self.groups[chosen]
        inputs, classes = self.inputs[chosen], self.classes[chosen]
        return replace(self, inputs=inputs, classes=classes, groups=groups)
