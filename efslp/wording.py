"""Counts, quotations and lists, as a message has them."""


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Such as "1 row" or "2,000 rows". Give `plural` where it is not the noun with an s."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def and_more(others: int) -> str:
    """The end of a note on the first of several like cases."""
    return f" (and {others:,} more like it)" if others else ""


def quote(text: str) -> str:
    """A user's text for a one-line message."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= 40 else f'"{line[:39]}…"'


def listing(texts: list[str], between: str = ", ") -> str:
    more = f" and {len(texts) - 8:,} more" if len(texts) > 8 else ""
    return between.join(map(quote, texts[:8])) + more
