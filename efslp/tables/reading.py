"""Turn a CSV or TSV file into named columns of text cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd
from charset_normalizer import CharsetMatch, from_bytes

from efslp.errors import InputError
from efslp.files import Source, read_bytes
from efslp.tables.layout import Row, find_separator, find_top
from efslp.tables.numbers import find_decimal_mark, is_number

MAX_FILE_BYTES = 100 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 10_000_000

# What Excel and Notepad write in Korea, the West and Russia.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp949", "cp1251"]
_COMMON_HANGUL = re.compile(rb"(?<![\x80-\xff])[\xb0-\xc8][\xa1-\xfe]")
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True, eq=False)
class Table:
    """Text cells, indexed by their row numbers as a spreadsheet shows them."""

    cells: pd.DataFrame
    decimal: str | None = "."  # None if the file does not show whether 1.234 is about 1 or 1234
    notes: tuple[str, ...] = ()  # what was assumed or skipped, to be shown to the user

    def find(self, name: str) -> str | None:
        """The table's own spelling of a column name, whatever its case and spaces."""
        if name in self.cells.columns:
            return name
        matches = [own for own in self.cells.columns if _loosely(own) == _loosely(name)]
        if len(matches) > 1:
            raise InputError(f"{quote(name)} could mean the column {listing(matches, ' or ')}.")
        return matches[0] if matches else None

    def column(self, name: str) -> pd.Series:
        own = self.find(name)
        if own is None:
            names = listing(list(self.cells.columns))
            raise InputError(f"The table has no column {quote(name)}. It has {names}.")
        return self.cells[own]


def read_table(
    source: Source | pd.DataFrame, *, decimal: str | None = None, encoding: str | None = None
) -> Table:
    """Read a file, its bytes or a DataFrame, or raise an InputError that names row and cause."""
    if decimal not in (None, ".", ","):
        raise InputError('The decimal mark must be "." or ",".')
    if isinstance(source, pd.DataFrame):
        return _from_frame(source, decimal or ".")
    text, notes = _decode(read_bytes(source, MAX_FILE_BYTES), encoding)
    separator = find_separator(text)
    numbers, rows = _split(text, separator)
    top, has_names = find_top(rows)
    _check_widths(numbers, rows, top, has_names)
    if top:
        notes.append(f"The table starts in row {numbers[top]}; what is above it is skipped.")
    if not has_names:
        notes.append(f"Row {numbers[top]} holds values, not names, so the columns are numbered.")
    elif 2 * sum(map(is_number, rows[top])) > len(rows[top]):
        notes.append(f"Row {numbers[top]} is taken as the columns' names, though it has numbers.")

    header, first = (rows[top], top + 1) if has_names else ((), top)
    cells = pd.DataFrame(rows[first:], index=numbers[first:], dtype=object)
    if header in rows[first:]:
        repeats = [row == header for row in rows[first:]]
        notes.append(f"Row {cells.index[repeats][0]} repeats the names; such rows are skipped.")
        cells = cells.drop(cells.index[repeats])
    decimal = decimal or find_decimal_mark(cells.to_numpy().flat)
    return Table(_named(cells, header), decimal or ("." if separator == "," else None), (*notes,))


def quote(text: str) -> str:
    """A user's text for a one-line message."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= 40 else f'"{line[:39]}…"'


def listing(texts: list[str], between: str = ", ") -> str:
    more = f" and {len(texts) - 8:,} more" if len(texts) > 8 else ""
    return between.join(map(quote, texts[:8])) + more


def _loosely(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise InputError("This is a workbook or an archive. Save the sheet as CSV.")
    matches = from_bytes(data, cp_isolation=[encoding] if encoding else _ENCODINGS, threshold=10)
    match = max(matches, key=_certainty, default=None)
    if match is None:
        raise InputError(f"This is not text in {encoding or 'a known encoding'}. Save it as UTF-8.")
    notes = []
    if not encoding and not match.encoding.startswith("utf"):
        notes.append(f"The text is read as {match.encoding}. If it looks wrong, save it as UTF-8.")
    return unicodedata.normalize("NFC", str(match)).replace("\0", "").replace("\ufeff", ""), notes


def _certainty(match: CharsetMatch) -> tuple[bool, bool]:
    """A table has too little prose to judge by, but UTF-8 and Hangul hardly fit by chance."""
    fits = match.could_be_from_charset
    return "utf_8" in fits, ("cp949" in fits) == bool(_COMMON_HANGUL.search(match.raw))


def _split(text: str, separator: str) -> tuple[list[int], list[Row]]:
    """The rows that are not blank, and their numbers.

    Not by pandas, which pads a short row without a word, so that a lost cell shifts the rest.
    """
    lines = max(text.count("\n"), text.count("\r"))
    _check_size(lines - 1, 0, lines + text.count(separator))
    stream = io.StringIO(text, newline="")
    numbers, rows, number = [], [], 0
    try:
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, start=1):
            if any(row := tuple(map(str.strip, cells))):
                numbers.append(number)
                rows.append(row)
    except csv.Error as error:
        raise InputError(
            f"Row {number + 1} has a quotation mark that is not closed at the end of its cell, "
            f"or a cell of over {csv.field_size_limit():,} characters."
        ) from error
    if not rows:
        raise InputError("The table is empty.")
    _check_size(0, max(map(len, rows)), 0)
    return numbers, rows


def _check_size(rows: int, columns: int, cells: int) -> None:
    sizes = {"rows": (rows, MAX_ROWS), "columns": (columns, MAX_COLUMNS)}
    for what, (size, limit) in {**sizes, "cells": (cells, MAX_CELLS)}.items():
        if size > limit:
            raise InputError(f"The table has over {limit:,} {what}.")


def _check_widths(numbers: list[int], rows: list[Row], top: int, has_names: bool) -> None:
    """Refuse a row with a cell too many or too few, since its values may be shifted."""
    if not has_names and top and sum(map(bool, rows[top - 1])) > 1:
        top -= 1  # That may be the header, over rows that have been split too often.
    header, body = rows[top], rows[top + 1 :]
    width = len(header)
    if len({len(row) for row in body}) == 1:
        shared = min(width, len(body[0]))
        if not any(any(row[shared:]) for row in rows[top:]):
            return  # Only the header, or every row but the header, ends in spare separators.
    for number, row in zip(numbers[top + 1 :], body, strict=True):
        if len(row) != width:
            advice = "Quote a value that holds the separator"
            if len(row) < width:
                advice = "Give an empty cell its separator too, and remove any footnote"
            raise InputError(
                f"Row {number} has {len(row)} cell{'s' * (len(row) > 1)}, "
                f"but row {numbers[top]} has {width}. {advice}."
            )


def _named(cells: pd.DataFrame, header: Sequence[str]) -> pd.DataFrame:
    """Name the columns, and drop those with neither a name nor a value."""
    if cells.empty:
        raise InputError("The table has no rows under the columns' names.")
    given = dict(enumerate(header))
    kept = [place for place in cells.columns if given.get(place) or any(cells[place])]
    names = [given.get(place) or f"column {place + 1}" for place in kept]
    for name, count in Counter(names).most_common(1):
        if count > 1:
            raise InputError(f"{count} columns are named {quote(name)}. Give each its own name.")
    # As pandas' own strings, the cells take a fifth of the memory.
    return cells[kept].set_axis(names, axis="columns").astype("str")


def _from_frame(frame: pd.DataFrame, decimal: str) -> Table:
    _check_size(len(frame), len(frame.columns), frame.size)
    cells = (
        frame.astype(str).fillna("").map(lambda cell: unicodedata.normalize("NFC", cell.strip()))
    )
    cells = pd.DataFrame(cells.to_numpy(), index=range(2, len(frame) + 2), dtype=object)
    return Table(_named(cells, [str(name).strip() for name in frame.columns]), decimal)
