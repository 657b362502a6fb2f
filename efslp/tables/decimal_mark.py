"""Whether a table's 1.234 is about one, or over a thousand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from efslp.tables.columns import where
from efslp.tables.numbers import parse_number
from efslp.tables.reading import Table


def choose_decimal_mark(
    table: Table, names: Sequence[str], trained: str | None = None
) -> tuple[str | None, list[str]]:
    """The mark for the columns `names`, or None if nothing tells it, and a note on any doubt.

    `trained` is the mark of the table that the model learned from.
    """
    if table.decimal:
        return table.decimal, []
    columns = [table.column(name) for name in names]
    if shown := _shown_mark(columns):
        if trained in (None, shown):
            return shown, []
        return shown, [
            f'The numbers are read with the decimal mark "{shown}", which these rows show, '
            f'though the training table had "{trained}".'
        ]
    elsewhere = _shown_mark(cells for _, cells in table.cells.items())
    for cells, cell, marks in _marked_cells(columns):
        mark = trained or elsewhere or ("." if table.separator == "," else None)
        if mark and len(marks) == 2:
            other = marks.replace(mark, "")
            values = f"{parse_number(cell, mark):.15g}, not {parse_number(cell, other):.15g}"
            advice = ". If that is wrong about decimals and thousands, name the decimal mark"
            ending = ", as in the training table" if trained else advice
            return mark, [f"{where(cells, cell)} is read as {values}{ending}."]
    return elsewhere, []


def _shown_mark(columns: Iterable[pd.Series]) -> str | None:
    """1.5 and 1,234.5 show a point, but 1.234 shows nothing."""
    shown = (marks for _, _, marks in _marked_cells(columns) if len(marks) == 1)
    votes = Counter(islice(shown, 500))
    return votes.most_common(1)[0][0] if votes else None


def _marked_cells(columns: Iterable[pd.Series]) -> Iterator[tuple[pd.Series, str, str]]:
    """Each cell with a point or comma, after its column, and the marks that make it a number."""
    for cells in columns:
        texts = pa.array(cells.array)
        marked = texts.filter(pc.match_substring_regex(texts, r"^\D{0,3}[\d ]*[.,]"))
        for cell in marked.unique().to_pylist():
            yield cells, cell, "".join(m for m in ".," if parse_number(cell, m) is not None)
