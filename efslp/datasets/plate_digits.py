"""The paper's image benchmark: digits as 32x32 contours."""

from pathlib import Path

import numpy as np
from PIL import Image

from efslp.datasets.dataset import Dataset

# A sheet of tiles with a row for each digit, which `efslp rebuild` renders.
SHEET = Path(__file__).with_name("plate_digits.png")
_SIDE = 32


def load_plate_digits() -> tuple[np.ndarray, np.ndarray]:
    """Return 1,000 patterns of 1,024 memberships, each 0 or 1, and the digit that each shows.

    They come typeface by typeface, so any first 10 n of them hold each digit n times.
    """
    with Image.open(SHEET) as sheet:
        tiles = np.array(sheet, np.uint8).reshape(10, _SIDE, -1, _SIDE).transpose(2, 0, 1, 3)
    return tiles.reshape(-1, _SIDE * _SIDE), np.tile(np.arange(10), len(tiles))


def plate_digits() -> Dataset:
    """Grouped by typeface, so that a test is on typefaces that training never saw."""
    contours, digits = load_plate_digits()
    typefaces = np.arange(len(digits)) // 10
    pixels = tuple(f"pixel_{y}_{x}" for y in range(_SIDE) for x in range(_SIDE))
    return Dataset(contours, digits, tuple("0123456789"), pixels, (_SIDE, _SIDE), typefaces)
