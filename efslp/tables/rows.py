"""Split a table's text into rows of cells, within the limits on its size."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from efslp.errors import InputError

MAX_ROWS = 1_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 10_000_000
_BATCH_CELLS = 20_000  # As Arrow's strings, cells take a fifth of the memory of Python's.
_HEAD_BYTES = 2**14

Row = tuple[str, ...]
_Split = tuple[list[pa.Array], np.ndarray]  # the columns, and each row's width


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows that are not blank. Short ones are filled up with empty cells."""

    cells: pd.DataFrame  # indexed by the rows' numbers, as a spreadsheet counts
    widths: np.ndarray  # [row]: how many cells it really has
    blank: np.ndarray  # the numbers of the other rows

    def head(self, count: int) -> list[Row]:
        rows = zip(self.cells[:count].to_numpy().tolist(), self.widths, strict=False)
        return [tuple(row[:width]) for row, width in rows]


def split_rows(text: str, separator: str) -> Rows:
    """Not by pandas, which pads a short row without a word, so that a lost cell shifts the rest."""
    data = text.encode().rstrip(b"\r\n")
    codes = np.frombuffer(data, np.uint8)
    *line_ends, separators = (int(np.count_nonzero(codes == ord(c))) for c in f"\n\r{separator}")
    check_size(max(line_ends), 0, 1 + max(line_ends) + separators)
    columns, widths = _split(data, separator)
    columns = [pc.utf8_trim_whitespace(column) for column in columns]
    filled = np.zeros(len(widths), bool)
    for column in columns:
        filled |= np.asarray(pc.binary_length(column)) > 0
    if not filled.any():
        raise InputError("The table is empty.")
    cells = pa.table(columns, names=list(map(str, range(len(columns)))))
    numbers = np.arange(1, len(widths) + 1)
    frame = (cells if filled.all() else cells.filter(filled)).to_pandas(use_threads=False)
    frame.index, frame.columns = numbers[filled], range(len(columns))
    return Rows(frame, widths[filled], numbers[~filled])


def check_size(rows: int, columns: int, cells: int) -> None:
    sizes = {"rows": (rows, MAX_ROWS), "columns": (columns, MAX_COLUMNS)}
    for what, (size, limit) in {**sizes, "cells": (cells, MAX_CELLS)}.items():
        if size > limit:
            raise InputError(f"The table has over {limit:,} {what}.")


def _split(data: bytes, separator: str) -> _Split:
    """Titles and other odd rows stand at the top, so the rest can mostly take the quick way."""
    cut = data.find(b"\n", _HEAD_BYTES) + 1
    outside_quotes = data.count(b'"', 0, cut) % 2 == 0
    if cut and outside_quotes and (rest := _split_regular(data[cut:], separator)):
        head = _split_any(data[:cut], separator)
        if len(head[0]) == len(rest[0]):
            pairs = zip(head[0], rest[0], strict=True)
            columns = [pa.chunked_array([top, *below.chunks]) for top, below in pairs]
            return columns, np.concatenate([head[1], rest[1]])
    return _split_any(data, separator)


def _split_regular(data: bytes, separator: str) -> _Split | None:
    """Arrow's reader is the quick one, but takes only equally wide rows and lets a quote run on."""
    if b'"' in data:
        ends = rf"{re.escape(separator)}\r\n"
        cell = rf'("([^"]|"")*"|[^"{ends}]*)'
        if not pc.match_substring_regex(pa.scalar(data), f"^{cell}([{ends}]{cell})*$").as_py():
            return None
    width = len(next(_rows(data, separator), ()))
    check_size(0, width, 0)
    names = list(map(str, range(width)))
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        return None
    return (table.columns, np.full(len(table), width)) if width else None


def _split_any(data: bytes, separator: str) -> _Split:
    """Also takes a title above the table, a space before a quote, and a quote within a cell."""
    counts, batches = [], []
    batch: list[str] = []
    for row in _rows(data, separator):
        counts.append(len(row))
        batch += row
        if len(batch) > _BATCH_CELLS:
            batches.append(pa.array(batch, pa.large_string()))
            batch = []
    cells = pa.concat_arrays([*batches, pa.array([*batch, ""], pa.large_string())])
    widths, width = np.array(counts, int), max(counts, default=0)
    check_size(0, width, width * len(widths) // 2)  # Filling up may at most double the cells.
    starts, empty = widths.cumsum() - widths, len(cells) - 1
    return [cells.take(np.where(j < widths, starts + j, empty)) for j in range(width)], widths


def _rows(data: bytes, separator: str) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
    number = 1
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            yield row
            number += 1
    except csv.Error as error:
        raise InputError(
            f"Row {number} has a quotation mark that is not closed at the end of its cell, "
            f"or a cell of over {csv.field_size_limit():,} characters."
        ) from error
