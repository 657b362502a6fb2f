"""Read a column of text cells as numbers or as categories, without guessing in silence."""

import re
import unicodedata
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from efslp.errors import InputError
from efslp.tables.numbers import NO_VALUE, is_number, is_word, parse_number
from efslp.wording import quote

LARGEST_NUMBER = 1e30
MEASURED_FROM = 21  # So many different numbers are more likely amounts than codes.


def holds_numbers(cells: pd.Series) -> bool:
    """Whether the column is meant as numbers. A stray word must not turn it into categories."""
    for decimal in ".,":
        if (values := _plain_numbers(cells, decimal)) is not None:
            return not np.isnan(values).all()
    counts = Counter(cells.tolist())
    numbers = sum(count for cell, count in counts.items() if is_number(cell))
    words = counts.total() - numbers - sum(counts[c] for c in counts if c.lower() in NO_VALUE)
    return numbers > words and (words <= 2 or numbers >= 4 * words)


def first_code(cells: pd.Series) -> str | None:
    """A cell such as 0117, if the column is whole numbers of which some start with a zero."""
    texts = pa.array(cells.array)
    padded = pc.and_(pc.starts_with(texts, "0"), pc.utf8_is_digit(texts))
    codes = texts.filter(pc.and_(padded, pc.greater(pc.binary_length(texts), 1)))
    if len(codes) and all(cell.isdigit() or cell.lower() in NO_VALUE for cell in cells.unique()):
        return codes[0].as_py()
    return None


def doubts_about_text(cells: pd.Series) -> list[str]:
    """Notes on a column that is read as text, though it may be meant as numbers."""
    spellings = [cell for cell in cells.unique().tolist() if cell.lower() not in NO_VALUE]
    word = next(filter(is_word, spellings), "")
    unit = word.lstrip("+-.,0123456789")
    if unit != word and all(is_number(cell.removesuffix(unit).strip()) for cell in spellings):
        if len(spellings) > 10:  # Too many to pass for categories, such as 36 and 60 months.
            raise InputError(f"{where(cells, word)} has a unit. Move it to the column's name.")
    elif not (word and any(map(is_number, spellings))):
        return []
    return [f"{where(cells, word)} is not a number, so the whole column is read as text."]


def read_numbers(cells: pd.Series, decimal: str | None) -> np.ndarray:
    """The values, with NaN for an empty cell. Raises InputError for any other cell."""
    values = _plain_numbers(cells, decimal)
    if values is None:
        value_of = {cell: _value(cell, cells, decimal) for cell in cells.unique().tolist()}
        values = np.array([value_of[cell] for cell in cells.tolist()])
    if (huge := np.abs(values) > LARGEST_NUMBER).any():
        raise InputError(f"{where(cells, cells[huge].iloc[0])} is too large.")
    return values


def read_categories(cells: pd.Series) -> tuple[pd.Series, list[str]]:
    """Give each category its commonest spelling. Returns the cells, and notes on doubtful ones."""
    commonest: dict[str, str] = {}
    lookalikes: dict[str, str] = {}
    notes: dict[bool, str] = {}
    for cell, _ in Counter(cells.tolist()).most_common():
        spelling = commonest.setdefault(category_key(cell), cell)
        lookalike = lookalikes.setdefault(category_key(cell).casefold(), cell)
        if lookalike != cell and (merged := spelling != cell) not in notes:
            verdict = f"counts as {quote(spelling)}"
            if not merged:
                verdict = f"is kept apart from {quote(lookalike)}, though only the case differs"
            notes[merged] = f"{where(cells, cell)} {verdict}."
    spelling_of = {cell: commonest[category_key(cell)] for cell in cells.unique()}
    return cells.map(spelling_of), list(notes.values())


def category_key(cell: str) -> str:
    """What two spellings of one category share: Cat, cat and "cat." are one, as are 1 and 1.0.

    One or two letters keep their case, as it tells the letter a from A and the genotype Aa from AA.
    """
    key = " ".join(unicodedata.normalize("NFKC", cell).split())
    key = re.sub(r"(?<=\d)[.,]00?$|(?<=\w)\.$", "", key)
    return key.casefold() if len(key) > 2 or key.casefold() == "no" else key


def mostly_unique(different: int, rows: int) -> bool:
    return different == rows or different > max(20, rows / 2)


def where(cells: pd.Series, cell: str) -> str:
    """The start of a message about the first cell with this text."""
    row = cells.index[cells.tolist().index(cell)]
    return f"Row {row}, column {quote(str(cells.name))}: {quote(cell) if cell else 'an empty cell'}"


def _plain_numbers(cells: pd.Series, decimal: str | None) -> np.ndarray | None:
    """The quick way, for a column that needs no more than a cast."""
    texts = pa.array(cells.array)  # pandas' own calls would be most of a wide table's time
    if decimal != "." and pc.any(pc.match_substring(texts, ".")).as_py():
        return None
    if decimal == ",":
        texts = pc.replace_substring(texts, ",", ".")
    try:
        values = pc.if_else(pc.equal(texts, ""), None, texts).cast(pa.float64())
    except pa.ArrowInvalid:
        return None
    finite = pc.all(pc.is_finite(values), min_count=0).as_py()
    return values.to_numpy(zero_copy_only=False) if finite else None


def _value(cell: str, cells: pd.Series, decimal: str | None) -> float:
    readings = [parse_number(cell, mark) for mark in decimal or ".,"]
    if readings[0] is not None and readings[0] == readings[-1]:
        return readings[0]
    if cell.lower() in NO_VALUE:
        return np.nan
    if is_word(cell):
        cause = "is not a number. Correct it, or leave the cell empty"
    elif decimal:
        cause = f'does not fit the table\'s decimal mark, "{decimal}"'
    else:
        cause = "could have decimals or thousands. Choose the decimal mark"
    raise InputError(f"{where(cells, cell)} {cause}.")
