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
_MARKED = np.linspace(0, 1, 5)


@dataclass(frozen=True, eq=False)
class Fuzzifier:
    """Each column is scaled to x in [0, 1], and clipped outside its range. With n sets:

    none       the columns are memberships already
    minmax     x
    ramps      clip(n x - i, 0, 1) for i = 0 .. n-1
    triangles  max(0, 1 - |(n-1) x - i|)
    grid       for two columns: each triangle of the first times each of the second

    For ramps and triangles, x passes 1/4, 1/2 and 3/4 at the quartiles of the column's distinct
    values. On an even scale, a skewed column or one outlier would put most rows in a single set.
    """

    kind: str
    sets: int
    marks: ndarray  # [column, 5]: the values at which x is 0, 1/4, 1/2, 3/4 and 1
    crisp: ndarray  # [column]: it held two values at most, so outside a grid it is just x

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"fuzzifying must be one of {', '.join(KINDS)}, not {self.kind!r}")
        fewest = 2 if self.kind in ("triangles", "grid") else 1
        checked_number("the number of fuzzy sets", self.sets, fewest, MAX_SETS)
        if self.kind == "grid" and len(self.low) != 2:
            raise InputError(f"a fuzzy grid needs two columns, not {len(self.low)}")

    @classmethod
    def fit(cls, inputs: ndarray, kind: str, sets: int | None = None) -> Fuzzifier:
        """Spread the sets over each column of `inputs`."""
        if sets is None or kind in ("none", "minmax"):
            sets = DEFAULT_SETS.get(str(kind), 1)
        n_columns = inputs.shape[1]
        marks, crisp = np.tile(_MARKED, (n_columns, 1)), np.zeros(n_columns, bool)
        for j in range(n_columns if kind != "none" else 0):
            values = np.unique(inputs[:, j]).astype(float)
            crisp[j] = len(values) <= 2
            spread = values if kind in ("ramps", "triangles") else values[[0, -1]]
            # Halved, here and below, so that the span between two huge numbers stays finite.
            marks[j] = 2 * np.quantile(spread / 2, _MARKED)
        return cls(kind, sets, marks, crisp)

    def updated(self, inputs: ndarray, n_earlier: int) -> Fuzzifier:
        """Spread the sets over these rows and `n_earlier` others, known only by the marks."""
        if self.kind == "none":
            return self
        marks, share = np.empty_like(self.marks), len(inputs) / (len(inputs) + n_earlier)
        for j, old in enumerate(self.marks / 2):
            new = np.unique(inputs[:, j]).astype(float) / 2
            values = np.union1d(old, new)
            if self.crisp[j] or self.kind not in ("ramps", "triangles"):
                marks[j] = np.quantile(values[[0, -1]], _MARKED)
                continue
            # The share of all rows that lie below each value, read backwards at the quartiles.
            ranks = (new.searchsorted(values) + new.searchsorted(values, "right")) / (2 * len(new))
            below = (1 - share) * np.interp(values, old, _MARKED) + share * ranks
            marks[j] = values[0], *np.interp(_MARKED[1:-1], below, values), values[-1]
        return replace(self, marks=2 * marks)

    @property
    def low(self) -> ndarray:
        return self.marks[:, 0]

    @property
    def high(self) -> ndarray:
        return self.marks[:, -1]

    def scaled(self, values: ndarray, column: int) -> ndarray:
        """x for these values of a column. It is 0 throughout for a column that never varied."""
        marks = self.marks[column]
        return np.interp(values / 2, marks / 2, _MARKED * (marks[-1] > marks[0]))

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
        x = np.column_stack([self.scaled(values, j) for j, values in enumerate(inputs.T)])
        memberships = self.curves(x)
        if self.kind == "grid":
            products = memberships[:, 0, :, None] * memberships[:, 1, None, :]
            return products.reshape(len(inputs), self.n_memberships)
        memberships[:, self.crisp, 0] = x[:, self.crisp]
        kept = np.arange(self.sets) < self.sets_per_column[:, None]
        return memberships.reshape(len(inputs), kept.size).compress(kept.ravel(), axis=1)
