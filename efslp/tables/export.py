"""Write rows as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from efslp.tables.numbers import is_number

_ORDINARY = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?|\w[\w .:/-]*").fullmatch
# A spreadsheet that expects another separator than ours starts a cell in the middle of ours.
_FORMULA_START = re.compile(r'(^|[,;\t\r\n])(?=[ "]{0,99}[=+\-@＝＋－＠])')
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def to_csv(
    header: Iterable[object], rows: Iterable[Iterable[object]], separator: str = ","
) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs.

    Text that would start a formula gets an apostrophe first, and control characters are spelled
    out. Numbers, negative ones too, stay as they are.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(inert, header))
    writer.writerows(map(inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def inert(cell: object) -> object:
    """The cell as a spreadsheet may safely open it."""
    if isinstance(cell, str) and _ORDINARY(cell):
        return cell
    if cell is None or isinstance(cell, int | float):
        return cell
    text = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(cell)).lstrip()
    if _FORMULA_START.search(text) and not is_number(text):
        return _FORMULA_START.sub(r"\1'", text)
    return text
