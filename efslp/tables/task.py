"""From a table to something to learn: the label, the input columns and the held-out rows."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from efslp.datasets.dataset import Dataset
from efslp.errors import InputError
from efslp.network.settings import RANGES, checked_number
from efslp.tables.classes import read_classes
from efslp.tables.columns import MEASURED_FROM, doubts_about_text, holds_numbers, read_numbers
from efslp.tables.decimal_mark import choose_decimal_mark
from efslp.tables.encoding import MAX_VALUES, Column, encode
from efslp.tables.inputs import LeftOut, choose_input
from efslp.tables.numbers import is_word
from efslp.tables.reading import Table
from efslp.wording import quote

TRAINING, HELD_OUT, UNLABELLED = "training", "held out", "no label"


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
    decimal: str | None  # the mark by which the numbers were read

    def rows(self, part: str) -> tuple[pd.DataFrame, np.ndarray]:
        """X and y."""
        return self.inputs[self.parts == part], self.labels[self.parts == part]


def prepare(
    table: Table,
    label: str | None = None,
    *,
    categories: Collection[str] = (),
    ignore: Collection[str] = (),
    keep: Collection[str] = (),
    held_out: float | None = None,
    seed: int = 0,
    max_values: int = MAX_VALUES,
) -> Task:
    """Learn `label`, by default the last column, from the others but those to `ignore`.

    `categories` names columns to read as text even if they hold numbers. `keep` names columns to
    take as they are, though they look like identifiers or codes. `held_out` is the share of each
    class that training does not see.
    """
    if len(table.cells.columns) < 2:
        raise InputError("The table has one column. Separate cells by commas, semicolons or tabs.")
    label = table.column(table.cells.columns[-1] if label is None else label).name
    as_text, ignored, kept = (
        {table.column(name).name for name in names} for names in (categories, ignore, keep)
    )
    labels, notes = read_classes(table, label, literally=label in as_text)
    parts = _parts(labels, table.groups, held_out, seed)
    left_out = {name: "as asked" for name in table.cells if name in ignored - {label}}
    names = [name for name in table.cells if name != label and name not in ignored]
    numeric = [name for name in names if name not in as_text and holds_numbers(table.cells[name])]
    decimal, remarks = choose_decimal_mark(table, numeric)
    notes += remarks

    columns, training = [], parts == TRAINING
    for name in names:
        cells, as_asked = table.cells[name], name in as_text or name in kept
        values = _numbers(cells, decimal) if name in numeric else None
        if values is None and name not in as_text:
            notes += doubts_about_text(cells)
        choice, remarks = choose_input(cells, values, training, as_asked, alone=len(names) == 1)
        notes += remarks
        if isinstance(choice, LeftOut):
            left_out[name] = choice.reason
        else:
            columns.append(choice)
    if not columns:
        reasons = "; ".join(f"{quote(name)}: {why}" for name, why in list(left_out.items())[:3])
        raise InputError(f"No column is left to learn from ({reasons}).")
    inputs, remarks = encode(table, columns, decimal, max_values)
    if not np.ptp(inputs.to_numpy(), axis=0).any():
        raise InputError("The rows differ only in their label, so there is nothing to learn from.")
    every_note = (*table.notes, *notes, *remarks)
    return Task(table, label, tuple(columns), left_out, inputs, labels, parts, every_note, decimal)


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
