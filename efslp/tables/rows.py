"""Split a table's text into rows of cells, within the limits on its size."""

import csv
import io
from dataclasses import dataclass

import numpy as np
import pandas as pd

from efslp.errors import InputError

MAX_ROWS = 1_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 10_000_000
_BATCH_CELLS = 20_000  # As pandas' own strings, cells take a fifth of the memory of Python's.

Row = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows that are not blank, which may differ in width."""

    cells: pd.Series  # row after row
    numbers: np.ndarray  # [row]: as a spreadsheet counts
    widths: np.ndarray
    starts: np.ndarray

    def head(self, count: int) -> list[Row]:
        spans = zip(self.starts[:count], self.widths[:count], strict=True)
        return [tuple(self.cells[start : start + width].tolist()) for start, width in spans]

    def frame(self, first: int) -> pd.DataFrame:
        """The rows from `first` on, which must be equally wide."""
        starts, width = self.starts[first:], self.widths[first:].max(initial=0)
        by_column = self.cells.array.take((np.arange(width)[:, None] + starts).ravel())
        columns = {j: by_column[j * len(starts) : (j + 1) * len(starts)] for j in range(width)}
        return pd.DataFrame(columns, self.numbers[first:], copy=False)


def split_rows(text: str, separator: str) -> Rows:
    """Not by pandas, which pads a short row without a word, so that a lost cell shifts the rest."""
    lines = max(text.count("\n"), text.count("\r"))
    check_size(lines - 1, 0, lines + text.count(separator))
    # A StringIO would take four bytes a character.
    stream = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    numbers, widths, batches, number = [], [], [], 0
    batch: list[str] = []
    try:
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
        for number, row in enumerate(reader, start=1):
            if any(map(str.strip, row)):
                numbers.append(number)
                widths.append(len(row))
                batch += row
            if len(batch) > _BATCH_CELLS:
                batches.append(pd.Series(batch, dtype="str").str.strip())
                batch = []
    except csv.Error as error:
        raise InputError(
            f"Row {number + 1} has a quotation mark that is not closed at the end of its cell, "
            f"or a cell of over {csv.field_size_limit():,} characters."
        ) from error
    if not numbers:
        raise InputError("The table is empty.")
    check_size(0, max(widths), 0)
    cells = pd.concat([*batches, pd.Series(batch, dtype="str").str.strip()], ignore_index=True)
    return Rows(cells, np.array(numbers), np.array(widths), np.cumsum([0, *widths[:-1]]))


def check_size(rows: int, columns: int, cells: int) -> None:
    sizes = {"rows": (rows, MAX_ROWS), "columns": (columns, MAX_COLUMNS)}
    for what, (size, limit) in {**sizes, "cells": (cells, MAX_CELLS)}.items():
        if size > limit:
            raise InputError(f"The table has over {limit:,} {what}.")
