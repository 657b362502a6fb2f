"""Decide what a column becomes for the network: numbers, categories, or nothing."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from efslp.tables.columns import first_code, mostly_unique, read_categories, where
from efslp.tables.encoding import Column
from efslp.tables.identifiers import climbs, digits_of, is_identifier
from efslp.wording import quote


class LeftOut(NamedTuple):
    reason: str


def choose_input(
    cells: pd.Series, values: np.ndarray | None, training: np.ndarray, keep: bool, alone: bool
) -> tuple[Column | LeftOut, list[str]]:
    """Returns the choice, and notes.

    `values` are the column's numbers, or None for text. A column to `keep` is taken as it is, and
    one that is `alone` is not left out for looking like an identifier.
    """
    name, notes = str(cells.name), []
    column = f"The column {quote(name)}"
    serials = digits_of(cells) if values is None else values
    identifier = is_identifier(name, serials)
    if identifier and not (keep or alone):
        advice = 'To learn from it all the same, use the option "keep"'
        return LeftOut("it identifies the rows"), [
            f"{column} is left out: it identifies the rows. {advice}."
        ]
    if values is not None and not keep and (code := first_code(cells)):
        values = None
        notes.append(
            f"{where(cells, code)} starts with a zero, so the column holds codes and is read as "
            'categories. To read it as numbers, use the option "keep".'
        )
    if values is None and not keep and (reason := _why_useless(cells)):
        return LeftOut(reason), [*notes, f"{column} is left out: {reason}."]
    if identifier or climbs(serials):
        notes.append(
            f"{column} follows the order of the rows, so it may give the label away. "
            "Leave it out unless it is a measurement."
        )
    if values is not None:
        return Column.of_numbers(name, values[training]), notes
    spelled, remarks = read_categories(cells)
    return Column.of_categories(name, spelled[training]), notes + remarks


def _why_useless(cells: pd.Series) -> str | None:
    if cells.nunique() == 1:
        return "it is the same in every row" if cells.iloc[0] else "it is empty"
    filled = cells[cells != ""]
    if mostly_unique(filled.nunique(), len(filled)) and len(filled) > 2:
        return f"it is text that hardly repeats, such as {quote(filled.iloc[0])}"
    return None
