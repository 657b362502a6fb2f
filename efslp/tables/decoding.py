"""A table's bytes as text."""

import re
import unicodedata

from charset_normalizer import from_bytes

from efslp.errors import InputError
from efslp.wording import quote

# Unicode, and what Excel writes in the West, Korea, Japan, China and Russia.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp949", "cp932", "gb18030", "cp1251"]
_JSON_START = re.compile(r'[\s[]*\{\s*"[^"]*"\s*:|\s*\[\s*\[')
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NON_ASCII_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f]+\w{0,20}")


def decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a note if its encoding is a guess."""
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise InputError("This is a workbook or an archive. Save the sheet as CSV.")
    # A table is no prose, so no reading is too messy, and UTF-8 wins wherever it fits.
    matches = from_bytes(data, cp_isolation=[encoding] if encoding else _ENCODINGS, threshold=10)
    match = max(matches, key=lambda each: "utf_8" in each.could_be_from_charset, default=None)
    if match is None:
        raise InputError(f"This is not text in {encoding or 'a known encoding'}. Save it as UTF-8.")
    text = unicodedata.normalize("NFC", str(match)).replace("\0", "").replace("\ufeff", "")
    if _JSON_START.match(text):
        raise InputError("This is JSON, not a table. Save it as CSV.")
    if encoding or match.encoding.startswith("utf") or not (word := _NON_ASCII_WORD.search(text)):
        return text, []
    read_as = f"The text is read as {match.encoding}, which gives {quote(word[0])}"
    return text, [f"{read_as}. If that is wrong, name the encoding or save the file as UTF-8."]
