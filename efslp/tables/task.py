"""From a table to something to learn: the label, the input columns and the held-out rows."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from efslp.datasets.dataset import Dataset
from efslp.errors import InputError
from efslp.network.settings import RANGES, checked_number
from efslp.tables.classes import read_classes
from efslp.tables.columns import (
    MEASURED_FROM,
    doubts_about_text,
    holds_numbers,
    mostly_unique,
    read_categories,
    read_numbers,
)
from efslp.tables.encoding import Column, encode
from efslp.tables.numbers import is_word
from efslp.tables.reading import Table
from efslp.wording import quote

TRAINING, HELD_OUT, UNLABELLED = "training", "held out", "no label"

_ID_NAME = re.compile(
    r"(?i:(.*[ _.])?(id|no\.?|nr\.?|#)|index|row|column 1|unnamed: 0)|.*[a-z]I[Dd]"
)


@dataclass(frozen=True, eq=False)
class Task:
    table: Table
    label: str
    columns: tuple[Column, ...]
    left_out: dict[str, str]  # a column's name, and why
    inputs: pd.DataFrame  # for every row of the table, as are `labels` and `parts`
    labels: np.ndarray
    parts: np.ndarray  # TRAINING, HELD_OUT or UNLABELLED
    notes: tuple[str, ...]

    def rows(self, part: str) -> tuple[pd.DataFrame, np.ndarray]:
        """X and y."""
        return self.inputs[self.parts == part], self.labels[self.parts == part]


def prepare(
    table: Table,
    label: str | None = None,
    *,
    categories: Collection[str] = (),
    ignore: Collection[str] = (),
    held_out: float | None = None,
    seed: int = 0,
) -> Task:
    """Learn `label`, by default the last column, from the others but those to `ignore`.

    `categories` names columns to read as text even if they hold numbers. `held_out` is the share
    of each class that training does not see.
    """
    if len(table.cells.columns) < 2:
        raise InputError("The table has one column. Separate cells by commas, semicolons or tabs.")
    label = table.column(table.cells.columns[-1] if label is None else label).name
    labels, notes = read_classes(table, label)
    parts = _parts(labels, table.groups, held_out, seed)
    as_text = {table.column(name).name for name in categories}
    left_out = {table.column(name).name: "as asked" for name in ignore}
    left_out.pop(label, None)

    columns, training = [], parts == TRAINING
    for name, cells in table.cells.items():
        if name == label or name in left_out:
            continue
        numbers = name not in as_text and holds_numbers(cells)
        if not numbers and name not in as_text:
            notes += doubts_about_text(cells)
        if name not in as_text and (reason := _why_useless(table, cells, numbers)):
            left_out[name] = reason
            notes.append(f"The column {quote(name)} is left out: {reason}.")
        elif numbers:
            values = _numbers(cells, table.decimal)
            columns.append(Column.of_numbers(name, values[training]))
        else:
            spelled, remarks = read_categories(cells)
            columns.append(Column.of_categories(name, spelled[training]))
            notes += remarks
    if not columns:
        reasons = "; ".join(f"{quote(name)}: {why}" for name, why in list(left_out.items())[:3])
        raise InputError(f"No column is left to learn from ({reasons}).")
    inputs, remarks = encode(table, columns)
    if not np.ptp(inputs.to_numpy(), axis=0).any():
        raise InputError("The rows differ only in their label, so there is nothing to learn from.")
    every_note = (*table.notes, *notes, *remarks)
    return Task(table, label, tuple(columns), left_out, inputs, labels, parts, every_note)


def default_held_out(n_rows: int) -> float:
    """A very small table has no rows to spare."""
    return 0.2 if n_rows >= 30 else 0.0


def _numbers(cells: pd.Series, decimal: str | None) -> np.ndarray:
    try:
        return read_numbers(cells, decimal)
    except InputError as error:
        if cells.nunique() < MEASURED_FROM and any(map(is_word, cells.unique())):  # 1, 2 and 3+
            raise InputError(f"{error} Or read the column as categories.") from error
        raise


def _parts(
    labels: np.ndarray, groups: np.ndarray | None, share: float | None, seed: int
) -> np.ndarray:
    rows = np.flatnonzero(labels != "")
    checked_number("the seed", seed, *RANGES["seed"])
    if share is None:
        share = default_held_out(len(labels))
    classes, names = pd.factorize(labels[rows])
    labelled = Dataset(rows, classes, tuple(names), groups=None if groups is None else groups[rows])
    training, held_out = labelled.split(share, seed)
    parts = np.full(len(labels), UNLABELLED, object)
    parts[training.inputs], parts[held_out.inputs] = TRAINING, HELD_OUT
    return parts


def _why_useless(table: Table, cells: pd.Series, numbers: bool) -> str | None:
    if numbers:
        return "it numbers the rows" if _numbers_rows(table, cells) else None
    if cells.nunique() == 1:
        return "it is the same in every row" if cells.iloc[0] else "it is empty"
    filled = cells[cells != ""]
    if mostly_unique(filled.nunique(), len(filled)) and len(filled) > 2:
        return f"it is text that hardly repeats, such as {quote(filled.iloc[0])}"
    return None


def _numbers_rows(table: Table, cells: pd.Series) -> bool:
    """In a table sorted by class, a row number would give the answer away."""
    if _ID_NAME.fullmatch(str(cells.name)):
        return cells.is_unique and cells.str.isdigit().all()
    names = table.cells.columns
    leads = cells.name == names[0] and len(names) > 2 and len(cells) >= 10
    return leads and any(
        cells.tolist() == list(map(str, range(first, first + len(cells))))
        for first in (0, 1)
        if cells.iloc[0] == str(first)
    )
