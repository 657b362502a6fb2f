"""Numbers as people and spreadsheets write them: 1234.5, 1,234.5, 1.234,5, $12, 40%, (12)."""

import re
import unicodedata

# In a column of numbers these mean "no value". In a column of text they are text.
NO_VALUE = frozenset(
    ("", "-", "--", ".", "?", "na", "n/a", "n.a.", "nan", "<na>", "none", "null", "#n/a")
)


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    if decimal == ".":
        whole += r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # India's 7,88,000
    digits = rf"(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    return re.compile(rf"([-+]?)(?:[$€£¥₩₹] ?)?({digits})(?: ?([%€]))?", re.ASCII)


_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_OWED = re.compile(r"([$€£¥₩₹]?) ?\((.+)\)")  # Accountants write -12 as (12).
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def parse_number(cell: str, decimal: str) -> float | None:
    """The cell's value if `decimal` is the decimal mark, or None if it is then no number."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-")
    if text.endswith(")") and (owed := _OWED.fullmatch(text)):
        text = f"-{owed[1]}{owed[2]}"
    found = _PATTERNS[decimal].fullmatch(text)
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
