"""Turn columns of numbers into memberships from 0 to 1."""

from dataclasses import dataclass, replace

import numpy as np
from numpy import float32, ndarray

from efslp.errors import InputError
from efslp.network.settings import MAX_MEMBERSHIPS, checked_number

# How many fuzzy sets a column gets, unless told otherwise.
DEFAULT_SETS = {"none": 1, "minmax": 1, "ramps": 4, "triangles": 5, "grid": 9}
KINDS = tuple(DEFAULT_SETS)
MAX_SETS = 32


@dataclass(frozen=True, eq=False)
class Fuzzifier:
    """Each column is scaled from `low` and `high` to x in [0, 1], and clipped. With n sets:

    none       the columns are memberships already
    minmax     x
    ramps      clip(n x - i, 0, 1) for i = 0 .. n-1
    triangles  max(0, 1 - |(n-1) x - i|)
    grid       for two columns: each triangle of the first times each of the second
    """

    kind: str
    sets: int
    low: ndarray
    high: ndarray
    crisp: ndarray  # [column]: it held only 0 and 1, so x is its one membership, except in a grid

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"fuzzifying must be one of {', '.join(KINDS)}, not {self.kind!r}")
        fewest = 2 if self.kind in ("triangles", "grid") else 1
        checked_number("the number of fuzzy sets", self.sets, fewest, MAX_SETS)
        if self.kind == "grid" and len(self.low) != 2:
            raise InputError(f"a fuzzy grid needs two columns, not {len(self.low)}")

    @classmethod
    def fit(cls, inputs: ndarray, kind: str, sets: int | None = None) -> "Fuzzifier":
        """Spread the sets over each column's range in `inputs`."""
        if sets is None or kind in ("none", "minmax"):
            sets = DEFAULT_SETS.get(str(kind), 1)
        if kind == "none":
            low, high = np.zeros(inputs.shape[1]), np.ones(inputs.shape[1])
            return cls(kind, sets, low, high, crisp=low.astype(bool))
        low, high = inputs.min(axis=0).astype(float), inputs.max(axis=0).astype(float)
        return cls(kind, sets, low, high, crisp=((inputs == 0) | (inputs == 1)).all(axis=0))

    def widened(self, inputs: ndarray) -> "Fuzzifier":
        """The same sets, stretched to cover these rows too."""
        ends = Fuzzifier.fit(np.vstack([self.low, self.high, inputs]), self.kind, self.sets)
        return replace(self, low=ends.low, high=ends.high)

    @property
    def sets_per_column(self) -> ndarray:
        return np.where(self.crisp, 1, self.sets)

    @property
    def n_memberships(self) -> int:
        return self.sets**2 if self.kind == "grid" else int(self.sets_per_column.sum())

    def curves(self, x: ndarray) -> ndarray:
        """The membership functions of one column at scaled positions x, along a new last axis."""
        x, i = x.astype(float32)[..., None], np.arange(self.sets, dtype=float32)
        if self.kind in ("triangles", "grid"):
            return (1 - abs((self.sets - 1) * x - i)).clip(0, 1)
        return (self.sets * x - i).clip(0, 1)

    def __call__(self, inputs: ndarray) -> ndarray:
        """[pattern, membership]: column by column or, in a grid, with y running fastest."""
        if len(inputs) * self.n_memberships > MAX_MEMBERSHIPS:
            raise InputError(f"the patterns pass the limit of {MAX_MEMBERSHIPS:,} memberships")
        if self.kind == "none":
            return np.asarray(inputs, float32)
        # Halved, so that the span between two huge numbers stays finite.
        span = self.high / 2 - self.low / 2
        x = (np.clip(inputs, self.low, self.high) / 2 - self.low / 2) / np.where(span > 0, span, 1)
        memberships = self.curves(x)
        if self.kind == "grid":
            products = memberships[:, 0, :, None] * memberships[:, 1, None, :]
            return products.reshape(len(inputs), self.n_memberships)
        memberships[:, self.crisp, 0] = x[:, self.crisp]
        kept = np.arange(self.sets) < self.sets_per_column[:, None]
        return memberships.reshape(len(inputs), kept.size).compress(kept.ravel(), axis=1)
