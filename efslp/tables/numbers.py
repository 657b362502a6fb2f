"""Numbers as people and spreadsheets write them: 1234.5, 1,234.5, 1.234,5, $12, 40%."""

import re
import unicodedata
from collections import Counter
from itertools import islice

lazy import pandas as pd

# In a column of numbers these mean "no value". In a column of text they are text.
NO_VALUE = frozenset(
    ("", "-", "--", ".", "?", "na", "n/a", "n.a.", "nan", "<na>", "none", "null", "#n/a")
)


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    digits = rf"(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    return re.compile(rf"([-+]?)(?:[$€£¥₩] ?)?({digits})(?: ?([%€]))?", re.ASCII)


_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def parse_number(cell: str, decimal: str) -> float | None:
    """The cell's value if `decimal` is the decimal mark, or None if it is then no number."""
    found = _PATTERNS[decimal].fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-"))
    if found is None:
        return None
    sign, digits, unit = found.groups()
    return float(sign + digits.translate(_TO_PYTHON[decimal])) / (100 if unit == "%" else 1)


def is_number(cell: str) -> bool:
    """With either decimal mark."""
    return parse_number(cell, ".") is not None or parse_number(cell, ",") is not None


def is_word(cell: str) -> bool:
    """Neither a number nor a way to say that there is none."""
    return cell.lower() not in NO_VALUE and not is_number(cell)


def find_decimal_mark(cells: pd.Series) -> str | None:
    """The mark that the cells show: 1.5 and 1,234.5 show a point, but 1.234 shows nothing."""
    marked = cells.str.contains(".", regex=False) | cells.str.contains(",", regex=False)
    readings = (
        [mark for mark in ".," if parse_number(cell, mark) is not None] for cell in cells[marked]
    )
    votes = Counter(islice((marks[0] for marks in readings if len(marks) == 1), 500))
    return votes.most_common(1)[0][0] if votes else None
