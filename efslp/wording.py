"""Counts and lists, as a sentence has them."""


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Such as "1 row" or "2,000 rows". Give `plural` where it is not the noun with an s."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
