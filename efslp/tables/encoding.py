"""How a table's columns become the numbers that the network fuzzifies."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from efslp.errors import InputError
from efslp.tables.columns import category_key, read_numbers, where
from efslp.tables.reading import Table
from efslp.wording import and_more, counted

MAX_CATEGORIES = 100
MAX_VALUES = 20_000_000  # rows times inputs, where each category is an input


@dataclass(frozen=True)
class Column:
    """Numbers make one input. Categories make one each, which is 1 in the rows that have it."""

    name: str
    categories: tuple[str, ...] = ()
    fill: float = 0.0  # stands in for a missing number

    @classmethod
    def of_numbers(cls, name: str, values: np.ndarray) -> Column:
        known = values[~np.isnan(values)]
        # One of the values themselves, so that a column of two values stays so.
        return cls(name, fill=float(np.quantile(known, 0.5, method="lower")) if known.size else 0.0)

    @classmethod
    def of_categories(cls, name: str, cells: pd.Series) -> Column:
        commonest = Counter(cells.tolist()).most_common(MAX_CATEGORIES)
        return cls(name, tuple(sorted((cell for cell, _ in commonest), key=category_key)))

    @property
    def input_names(self) -> list[str]:
        return [f"{self.name} = {name or '(empty)'}" for name in self.categories] or [self.name]


def encode(
    table: Table, columns: Sequence[Column], decimal: str | None, max_values: int
) -> tuple[pd.DataFrame, list[str]]:
    """The inputs of every row, and notes on the cells that had to be made up for."""
    names = [name for column in columns for name in column.input_names]
    if len(table.cells) * len(names) > max_values:
        raise InputError(
            f"{counted(len(table.cells), 'row')} of {len(names):,} numbers and categories pass "
            f"the limit of {max_values:,}. Leave out some columns or rows."
        )
    blocks, notes = [], []
    for column in columns:
        cells = table.column(column.name)
        if column.categories:
            places = _places(cells, column.categories)
            blocks.append(places[:, None] == np.arange(len(column.categories)))
            odd, remark = places < 0, "sets none of the model's categories"
        else:
            values = read_numbers(cells, decimal)
            odd, remark = np.isnan(values), f"counts as {column.fill:zg}"
            blocks.append(np.where(odd, column.fill, values)[:, None])
        if odd.any():
            notes.append(
                f"{where(cells, cells[odd].iloc[0])} {remark}{and_more(int(odd.sum()) - 1)}."
            )
    return pd.DataFrame(np.hstack(blocks, dtype=float), columns=names, copy=False), notes


def _places(cells: pd.Series, categories: tuple[str, ...]) -> np.ndarray:
    """For each cell the index of its category, or -1."""
    known = {category_key(name): place for place, name in enumerate(categories)}
    codes, spellings = cells.factorize()
    return np.array([known.get(category_key(cell), -1) for cell in spellings])[codes]
