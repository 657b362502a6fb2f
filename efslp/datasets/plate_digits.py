"""The paper's image benchmark: digits as 32x32 contours."""

from pathlib import Path

import numpy as np
from PIL import Image

# A sheet of tiles with a row for each digit, which `efslp rebuild` renders.
SHEET = Path(__file__).with_name("plate_digits.png")
_SIDE = 32


def load_plate_digits() -> tuple[np.ndarray, np.ndarray]:
    """Return 300 patterns of 1,024 memberships, each 0 or 1, and the digit that each shows."""
    with Image.open(SHEET) as sheet:
        tiles = np.array(sheet, np.uint8).reshape(10, _SIDE, -1, _SIDE).transpose(2, 0, 1, 3)
    return tiles.reshape(-1, _SIDE * _SIDE), np.tile(np.arange(10), len(tiles))
