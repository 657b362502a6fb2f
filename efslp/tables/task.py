"""From a table to something to learn: the label, the input columns and the held-out rows."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from efslp.datasets.dataset import Dataset
from efslp.errors import InputError
from efslp.network.settings import RANGES, checked_number
from efslp.tables.columns import (
    doubts_about_text,
    holds_numbers,
    read_categories,
    read_numbers,
    where,
)
from efslp.tables.encoding import Column, encode
from efslp.tables.numbers import NO_VALUE
from efslp.tables.reading import Table, quote

MAX_CLASSES = 1_000
TRAINING, HELD_OUT, UNLABELLED = "training", "held out", "no label"

_ID_NAME = re.compile(r"(?i:(.*[ _])?id|index|row|no\.?|#|column 1|unnamed: 0)|.*[a-z]I[Dd]")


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
    labels, notes = _labels(table.cells[label])
    parts = _parts(labels, held_out, seed)
    as_text = {table.column(name).name for name in categories}
    left_out = {table.column(name).name: "as asked" for name in ignore}
    left_out.pop(label, None)

    columns = []
    for name, cells in table.cells.items():
        if name == label or name in left_out:
            continue
        numbers = name not in as_text and holds_numbers(cells)
        if not numbers and name not in as_text:
            notes += doubts_about_text(cells)
        if name not in as_text and (reason := _why_useless(cells, numbers)):
            left_out[name] = reason
            notes.append(f"The column {quote(name)} is left out: {reason}.")
        elif numbers:
            values = read_numbers(cells, table.decimal)
            columns.append(Column.of_numbers(name, values[parts == TRAINING]))
        else:
            spelled, remarks = read_categories(cells)
            columns.append(Column.of_categories(name, spelled[parts == TRAINING]))
            notes += remarks
    if not columns:
        reasons = "; ".join(f"{quote(name)}: {why}" for name, why in list(left_out.items())[:3])
        raise InputError(f"No column is left to learn from ({reasons}).")
    inputs, remarks = encode(table, columns)
    every_note = (*table.notes, *notes, *remarks)
    return Task(table, label, tuple(columns), left_out, inputs, labels, parts, every_note)


def default_held_out(n_rows: int) -> float:
    """A very small table has no rows to spare."""
    return 0.2 if n_rows >= 30 else 0.0


def _labels(cells: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Each row's class, or "" if it has none, and notes."""
    if holds_numbers(cells):
        cells = cells.mask(cells.str.lower().isin(NO_VALUE), "")
    labels, notes = read_categories(cells)
    counts = labels[labels != ""].value_counts(sort=False)
    column = f"The label column {quote(str(cells.name))}"
    if len(counts) < 2:
        holds = f"holds only one class, {quote(counts.index[0])}" if len(counts) else "is empty"
        raise InputError(f"{column} {holds}, so there is nothing to tell apart. Choose another.")
    if _mostly_unique(len(counts), counts.sum()):
        raise InputError(
            f"{column} has {len(counts):,} different values in {counts.sum():,} rows. Unique "
            "values are names or measurements, not classes. Choose a column whose values repeat."
        )
    if len(counts) > MAX_CLASSES:
        raise InputError(f"{column} has over {MAX_CLASSES:,} classes.")
    if counts.min() == 1:
        notes.append(f"{where(labels, counts.idxmin())} is the only one of its class.")
    if len(empty := labels.index[labels == ""]):
        notes.append(
            f"Rows without a label are only predicted: {len(empty):,}, from row {empty[0]}."
        )
    return labels.to_numpy(object), notes


def _parts(labels: np.ndarray, share: float | None, seed: int) -> np.ndarray:
    rows = np.flatnonzero(labels != "")
    checked_number("the seed", seed, *RANGES["seed"])
    if share is None:
        share = default_held_out(len(labels))
    classes, names = pd.factorize(labels[rows])
    training, held_out = Dataset(rows, classes, tuple(names)).split(share, seed)
    parts = np.full(len(labels), UNLABELLED, object)
    parts[training.inputs], parts[held_out.inputs] = TRAINING, HELD_OUT
    return parts


def _why_useless(cells: pd.Series, numbers: bool) -> str | None:
    if numbers:
        # In a table sorted by class, a row number would give the answer away.
        is_id = _ID_NAME.fullmatch(str(cells.name)) and cells.is_unique
        return "it numbers the rows" if is_id and cells.str.isdigit().all() else None
    if cells.nunique() == 1:
        return "it is the same in every row" if cells.iloc[0] else "it is empty"
    filled = cells[cells != ""]
    if _mostly_unique(filled.nunique(), len(filled)) and len(filled) > 2:
        return f"it is text that hardly repeats, such as {quote(filled.iloc[0])}"
    return None


def _mostly_unique(different: int, rows: int) -> bool:
    return different == rows or different > max(20, rows / 2)
