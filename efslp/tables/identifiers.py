"""Tell an identifier from a measurement. In a table sorted by class, it gives the label away."""

import re

import numpy as np
import pandas as pd

_FEWEST_VALUES = 10  # Fewer climb by chance, or are grades.
_LAST_YEAR = 2100
_SERIAL = re.compile(r"\D{0,20}(\d{1,15})", re.ASCII)
_NAMED_ID = re.compile(
    r"(?i:(.*[ _.])?(id|no\.?|nr\.?|#)|index|row|column 1|unnamed: 0)|.*[a-z]I[Dd]"
)


def digits_of(cells: pd.Series) -> np.ndarray:
    """17 for a text such as P017, and NaN for any other."""
    places, texts = cells.factorize()
    serials = map(_SERIAL.fullmatch, texts.tolist())
    return np.array([float(serial[1]) if serial else np.nan for serial in serials])[places]


def climbs(values: np.ndarray) -> bool:
    """Whether these are whole numbers that rise, or fall, from the first row to the last."""
    sample = _whole(values[:: 1 + len(values) // 2_000])
    different, ranks = np.unique(sample, return_inverse=True)
    if len(different) < _FEWEST_VALUES:
        return False
    return abs(np.corrcoef(ranks, np.arange(len(ranks)))[0, 1]) > 0.95


def is_identifier(name: str, values: np.ndarray) -> bool:
    """Whether the column is plainly one. A column that only `climbs` may be a measurement."""
    whole = _whole(values)
    different = np.unique(whole)
    named = bool(_NAMED_ID.fullmatch(name))
    if len(different) < (2 if named else _FEWEST_VALUES):
        return False
    low, high = different[[0, -1]]
    gapless = np.mean(np.diff(different) == 1) >= 0.9
    if gapless and len(different) >= max(_FEWEST_VALUES, 0.9 * len(whole)):
        return True  # It counts the rows, in whatever order they now stand.
    if climbs(values) and low > _LAST_YEAR and high < 1.25 * low:
        return True  # Serial numbers lie close together and far from zero, unlike amounts.
    # Only where the values leave it open does the name decide.
    return named and (len(different) == len(whole) or climbs(values))


def _whole(values: np.ndarray) -> np.ndarray:
    """The values, if nearly every row has one and all are whole. Otherwise none."""
    known = values[~np.isnan(values)]
    enough = len(known) >= 0.9 * len(values)
    return known if enough and (known == known.round()).all() else known[:0]
