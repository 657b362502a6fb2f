"""Where a table is in its file: the separator, and the row that names the columns."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import islice

from efslp.tables.numbers import is_number, is_word
from efslp.tables.rows import Row

# The comma is last, so that it loses a tie: it also turns up in numbers.
SEPARATORS = "\t;|,"
SAMPLE_ROWS = 200
_is_numbered = re.compile(r"column \d+").fullmatch


def loosely(name: str) -> str:
    """A column's name, whatever its case and spaces."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def numbered(place: int) -> str:
    """The name of a column that has none."""
    return f"column {place + 1}"


def find_separator(text: str, names: Collection[str] = ()) -> str:
    """The separator that shows the `names`, or else splits the most rows, and the most evenly."""

    def score(separator: str) -> float:
        sample = io.StringIO(text[: csv.field_size_limit()], newline="")
        rows = list(islice(csv.reader(sample, delimiter=separator), SAMPLE_ROWS))
        if _find_names(rows, names) is not None:
            return float("inf")
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return widths.total() + max(widths.values(), default=0)

    return max(SEPARATORS, key=score)


def find_top(rows: list[Row], names: Collection[str] = ()) -> tuple[int, bool]:
    """Return the index of the table's first row, and whether that row names the columns."""
    if (top := _find_names(rows, names)) is not None:
        return top, True
    top, has_names = _guess_top(rows)
    return top, has_names and not (names and all(map(_is_numbered, names)))


def _find_names(rows: Sequence[Sequence[str]], names: Collection[str]) -> int | None:
    wanted = {loosely(name) for name in [n for n in names if not _is_numbered(n)] or names}
    found = (index for index, row in enumerate(rows) if wanted <= set(map(loosely, row)))
    return next(found, None) if wanted else None


def _guess_top(rows: list[Row]) -> tuple[int, bool]:
    """A title, export details or a row of group names above the table leave columns unfilled."""
    filled = [{place for place, cell in enumerate(row) if cell} for row in rows]
    counts = Counter(place for places in filled for place in places)
    usual = {place for place, count in counts.items() if 2 * count >= max(counts.values())}
    wide = [index for index, places in enumerate(filled) if 2 * len(places) > len(usual)] or [0]
    for index in wide[:10]:
        if _is_data(rows[index], rows[index + 1 :]):
            if index == wide[0]:
                return index, False
            break
        # pandas and R leave the first column, of row numbers, without a name.
        if filled[index] >= usual - {0}:
            return index, True
    return wide[0], True


def _is_data(row: Row, below: list[Row]) -> bool:
    """Whether some cell of the row is like those under it, and none stands out as a name."""
    if len(row) > 2 and row == tuple(map(str, range(len(row)))):
        return False  # How pandas names columns that have no names.
    below = [other for other in below if len(other) == len(row) and other != row]
    alike = False
    for cell, *column in zip(row, *below, strict=True):
        if is_word(cell) and cell not in column:
            numbers = sum(map(is_number, column[:20]))
            if 2 * numbers > len(column[:20]) or 2 * len(set(column)) <= len(column):
                return False
        elif cell:
            alike = True
    return alike
