"""A table's bytes as text."""

import re
import unicodedata

from charset_normalizer import CharsetMatch, from_bytes

from efslp.errors import InputError

# What Excel and Notepad write in Korea, the West and Russia.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp949", "cp1251"]
_COMMON_HANGUL = re.compile(rb"(?<![\x80-\xff])[\xb0-\xc8][\xa1-\xfe]")
_JSON_START = re.compile(r'[\s[]*\{\s*"[^"]*"\s*:|\s*\[\s*\[')
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a note if its encoding is a guess."""
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise InputError("This is a workbook or an archive. Save the sheet as CSV.")
    matches = from_bytes(data, cp_isolation=[encoding] if encoding else _ENCODINGS, threshold=10)
    match = max(matches, key=_certainty, default=None)
    if match is None:
        raise InputError(f"This is not text in {encoding or 'a known encoding'}. Save it as UTF-8.")
    if _JSON_START.match(str(match)):
        raise InputError("This is JSON, not a table. Save it as CSV.")
    notes = []
    if not encoding and not match.encoding.startswith("utf"):
        notes.append(f"The text is read as {match.encoding}. If it looks wrong, save it as UTF-8.")
    return unicodedata.normalize("NFC", str(match)).replace("\0", "").replace("\ufeff", ""), notes


def _certainty(match: CharsetMatch) -> tuple[bool, bool]:
    """A table has too little prose to judge by, but UTF-8 and Hangul hardly fit by chance."""
    fits = match.could_be_from_charset
    has_hangul = not match.raw.isascii() and bool(_COMMON_HANGUL.search(match.raw))
    return "utf_8" in fits, ("cp949" in fits) == has_hangul
