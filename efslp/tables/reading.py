"""Turn a CSV or TSV file into named columns of text cells."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from efslp.errors import InputError
from efslp.files import Source, read_bytes
from efslp.tables.decoding import decode
from efslp.tables.layout import SAMPLE_ROWS, find_separator, find_top, loosely, numbered
from efslp.tables.numbers import is_number
from efslp.tables.rows import Row, Rows, check_size, split_rows
from efslp.wording import and_more, counted, listing, quote

MAX_FILE_BYTES = 100 * 2**20


@dataclass(frozen=True, eq=False)
class TextFile:
    text: str = field(repr=False)
    separator: str
    notes: tuple[str, ...]  # on its encoding


@dataclass(frozen=True, eq=False)
class Table:
    """Text cells, indexed by their row numbers as a spreadsheet shows them."""

    cells: pd.DataFrame
    decimal: str | None = None  # the decimal mark, if the user named it
    notes: tuple[str, ...] = ()  # what was assumed or skipped, to be shown to the user
    groups: np.ndarray | None = None  # as a Dataset's
    file: TextFile | None = None  # None for a DataFrame

    @property
    def separator(self) -> str | None:
        """None if the table does not show one."""
        return self.file.separator if self.file and len(self.cells.columns) > 1 else None

    def with_names(self, names: Collection[str]) -> Table:
        """The table as `read_table` gives it when it is told of these columns."""
        if self.file is None or all(map(self.find, names)):
            return self
        return _from_text(self.file.text, self.file.notes, self.decimal, names)

    def find(self, name: str) -> str | None:
        """The table's own spelling of a column name, whatever its case and spaces."""
        if name in self.cells.columns:
            return name
        matches = [own for own in self.cells.columns if loosely(own) == loosely(name)]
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
    source: Source | pd.DataFrame,
    *,
    decimal: str | None = None,
    encoding: str | None = None,
    names: Collection[str] = (),
) -> Table:
    """Read a file, its bytes or a DataFrame, or raise an InputError that names row and cause.

    `names` are columns that the file should have. They spare guessing which row is the header.
    """
    if decimal not in (None, ".", ","):
        raise InputError('The decimal mark must be "." or ",".')
    if isinstance(source, pd.DataFrame):
        return _from_frame(source, decimal or ".")
    text, notes = decode(read_bytes(source, MAX_FILE_BYTES), encoding)
    return _from_text(text, tuple(notes), decimal, names)


def _from_text(
    text: str, encoding_notes: tuple[str, ...], decimal: str | None, names: Collection[str]
) -> Table:
    file = TextFile(text, find_separator(text, names), encoding_notes)
    rows = split_rows(text, file.separator)
    head = rows.head(SAMPLE_ROWS)
    top, has_names = find_top(head, names)
    # Above values there may be a header after all, over rows that have been split too often.
    reference = top - 1 if not has_names and top and sum(map(bool, head[top - 1])) > 1 else top
    _check_widths(rows, reference, head[reference])
    number, notes = rows.cells.index[top], list(encoding_notes)
    if top:
        notes.append(f"The table starts in row {number}; what is above it is skipped.")
    if not has_names:
        notes.append(f"Row {number} holds values, not names, so the columns are numbered.")
    elif not names and 2 * sum(map(is_number, head[top])) > len(head[top]):
        notes.append(f"Row {number} is taken as the columns' names, though it has numbers.")
    if len(blank := rows.blank[rows.blank > number]):
        notes.append(f"Row {blank[0]} is empty, and is skipped{and_more(len(blank) - 1)}.")

    header, cells = (head[top], rows.cells[top + 1 :]) if has_names else ((), rows.cells[top:])
    if len(repeats := _rows_like(header, cells)):
        notes.append(f"Row {repeats[0]} repeats the names; such rows are skipped.")
        cells = cells.drop(repeats)
    return Table(_named(cells, header), decimal, tuple(notes), file=file)


def _check_widths(rows: Rows, top: int, header: Row) -> None:
    """Refuse a row with a cell too many or too few, since its values may be shifted."""
    below, widths = rows.cells[top + 1 :], rows.widths[top + 1 :]
    odd = widths != len(header)
    if not odd.any():
        return
    if widths.min() == widths.max():
        spare = below.iloc[:, len(header) :]
        if not any(header[widths[0] :]) and (spare == "").all(axis=None):
            return  # Only the header, or every row but the header, ends in spare separators.
    number, width = below.index[odd][0], int(widths[odd][0])
    advice = "Quote a value that holds the separator"
    if width < len(header):
        advice = "Give an empty cell its separator too, and remove any footnote"
    raise InputError(
        f"Row {number} has {counted(width, 'cell')}, "
        f"but row {rows.cells.index[top]} has {len(header)}. {advice}."
    )


def _rows_like(header: Row, cells: pd.DataFrame) -> pd.Index:
    if not header:
        return cells.index[:0]
    alike = cells[cells[0] == header[0]].iloc[:, : len(header)]
    return alike.index[(alike.to_numpy() == header).all(axis=1)]


def _named(cells: pd.DataFrame, header: Sequence[str]) -> pd.DataFrame:
    """Name the columns, and drop those with neither a name nor a value."""
    if cells.empty:
        raise InputError("The table has no rows under the columns' names.")
    given = dict(enumerate(header))
    kept = [place for place in cells.columns if given.get(place) or (cells[place] != "").any()]
    names = [given.get(place) or numbered(place) for place in kept]
    for name, count in Counter(names).most_common(1):
        if count > 1:
            raise InputError(f"{count} columns are named {quote(name)}. Give each its own name.")
    return cells[kept].set_axis(names, axis="columns")


def _from_frame(frame: pd.DataFrame, decimal: str) -> Table:
    check_size(len(frame), len(frame.columns), frame.size)
    columns = {place: _as_text(column) for place, (_, column) in enumerate(frame.items())}
    cells = pd.DataFrame(columns, index=range(2, len(frame) + 2), copy=False)
    return Table(_named(cells, [str(name).strip() for name in frame.columns]), decimal)


def _as_text(column: pd.Series) -> pd.api.extensions.ExtensionArray:
    if column.dtype.kind in "iu":  # Arrow writes whole numbers as Python does, and much faster.
        texts = pa.array(column).cast(pa.large_string())
    else:
        texts = pc.utf8_normalize(pc.utf8_trim_whitespace(pa.array(column.astype(str))), "NFC")
    return pd.array(texts.fill_null(""), "str")
