"""Read a table's label column as classes, or say why it holds none."""

import numpy as np
import pandas as pd

from efslp.errors import InputError
from efslp.tables.columns import (
    MEASURED_FROM,
    category_key,
    holds_numbers,
    mostly_unique,
    read_categories,
    where,
)
from efslp.tables.numbers import NO_VALUE
from efslp.tables.reading import Table
from efslp.wording import and_more, listing, quote

MAX_CLASSES = 1_000
_NO_LABEL = NO_VALUE - {"none", "-", "--", "."}


def has_no_label(cells: pd.Series) -> pd.Series:
    """Among words, "none" and "-" may well be classes."""
    return cells.str.lower().isin(NO_VALUE if holds_numbers(cells) else _NO_LABEL)


def read_classes(table: Table, label: str, literally: bool = False) -> tuple[np.ndarray, list[str]]:
    """Each row's class, or "" if it has none, and notes. Read `literally`, NA is a class too."""
    cells = table.cells[label]
    unlabelled = cells == "" if literally else has_no_label(cells)
    labels, notes = read_categories(cells.mask(unlabelled, ""))
    counts = labels[labels != ""].value_counts(sort=False)
    column = f"The label column {quote(label)}"
    if len(counts) < 2:
        holds = f"holds only one class, {quote(counts.index[0])}" if len(counts) else "is empty"
        raise InputError(f"{column} {holds}, so there is nothing to tell apart. Choose another.")
    if mostly_unique(len(counts), counts.sum()):
        raise InputError(
            f"{column} has {len(counts):,} different values in {counts.sum():,} rows. Unique "
            "values are names or measurements, not classes. Choose a column whose values repeat."
        )
    notes += _doubts(table, label, counts.index.to_series())
    if len(counts) > MAX_CLASSES:
        raise InputError(f"{column} has over {MAX_CLASSES:,} classes.")
    if counts.min() == 1:
        notes.append(f"{where(labels, counts.idxmin())} is the only one of its class.")
    for cell, count in cells[unlabelled].value_counts(sort=False).items():
        meaning = "means no label, so the row is only predicted"
        notes.append(f"{where(cells, cell)} {meaning}{and_more(count - 1)}.")
    return labels.to_numpy(object), notes


def _doubts(table: Table, label: str, different: pd.Series) -> list[str]:
    """The last column is often a measurement, and the classes are in another."""
    if len(different) < MEASURED_FROM or not holds_numbers(different):
        return []
    holds = f"The label column {quote(label)} holds {len(different):,} different numbers"
    classes = [name for name, cells in table.cells.items() if 1 < cells.nunique() < MEASURED_FROM]
    advice = "Choose another" + (f", such as {listing(classes[:3], ' or ')}." if classes else ".")
    if different.map(category_key).str.fullmatch(r"-?\d+").all():
        return [f"{holds}, and each is taken as a class. Are they measurements? {advice}"]
    raise InputError(f"{holds}: measurements, not classes. {advice}")
