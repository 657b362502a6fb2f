"""The shapes that the somas tell apart, and the characters that each can stand for."""

import unicodedata

DIGITS = "0123456789"
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
SYLLABLES = "가나다라마거너더러머버서어저고노도로모보소오조구누두루무부수우주바사아자배허하호"
MILITARY_SYLLABLES = "국합육해공"
REGIONS = (
    *("서울", "부산", "대구", "인천", "광주", "대전", "울산", "세종", "경기"),
    *("강원", "충북", "충남", "전북", "전남", "경북", "경남", "제주"),
)
REGION_SYLLABLES = "".join(sorted(set("".join(REGIONS)) - set(SYLLABLES)))
PROVINCES = "京津冀晋蒙辽吉黑沪苏浙皖闽赣鲁豫鄂湘粤桂琼渝川贵云藏陕甘青宁新"
UMLAUTS = "ÄÖÜ"
UNREAD = "?"  # in a text, ink that could not be read

NO_CHARACTER = ""
# A bare stroke is a 1 in some typefaces and an I in others. Nor does any shape tell O from 0.
STROKE = "|"
LATIN_SHAPES = (*DIGITS, *LETTERS.replace("O", ""), STROKE)
# The somas also learn three kinds of ink that cannot be read.
UNREAD_SHAPES = UNKNOWN, COVERED, CUT_OFF = "unknown", "covered", "cut off"
# A whole region name is one shape where its two syllables stand one above the other.
OTHER_SHAPES = (*SYLLABLES, *REGION_SYLLABLES, *REGIONS, *MILITARY_SYLLABLES, *PROVINCES, *UMLAUTS)
# Add new shapes at the end: saved models list their somas in this order.
SHAPES = (NO_CHARACTER, *LATIN_SHAPES, *OTHER_SHAPES, *UNREAD_SHAPES)

_SEPARATORS = str.maketrans("", "", "-‐–—·•・.:_/' \t\n")
_LOOK_ALIKES = {"O": ("0",), "1": ("1", STROKE), "I": ("I", STROKE), UNREAD: UNREAD_SHAPES}


def shapes_of(character: str) -> tuple[str, ...]:
    """The shapes that a character is printed as."""
    return _LOOK_ALIKES.get(character, (character,))


def plate_text(typed: str) -> str:
    """A typed plate as the reader spells it: in capitals, and without separators.

    Other signs stay, so that 1.2E+35, which a spreadsheet makes of 12E34, can be refused.
    """
    return unicodedata.normalize("NFKC", typed).upper().translate(_SEPARATORS)


def as_figures(text: str) -> str:
    """The text with O as 0 and I as 1."""
    return text.replace("O", "0").replace("I", "1")


def fold(text: str) -> str:
    """Keep A-Z and 0-9 only, with O as 0 and I as 1: what any reader can be compared on."""
    return as_figures("".join(c for c in text.upper() if c in DIGITS + LETTERS))
