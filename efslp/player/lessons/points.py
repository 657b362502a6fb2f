"""Points that a user places. They are kept as text: 2530A is class A at (0.25, 0.30)."""

import math
import re

import numpy as np

from efslp.datasets.dataset import Dataset
from efslp.errors import InputError

CLASSES = ("A", "B")
MOST_POINTS = 300
_REACH = 6  # of the eraser, in hundredths of the side
_FORM = "A point is two digits of x, two of y, and A or B, such as 2530A."

Point = tuple[int, int, str]


def as_dataset(text: str) -> Dataset:
    points = _parsed(text)
    inputs = np.array([point[:2] for point in points]) / 100
    return Dataset(inputs, np.array([CLASSES.index(c) for *_, c in points]), CLASSES, ("x", "y"))


def with_point(text: str, x: float, y: float, label: str) -> str:
    points = _parsed(text)
    if len(points) == MOST_POINTS:
        raise InputError(f"That is the limit of {MOST_POINTS} points.")
    return _written([*points, (*_hundredths(x, y), label)])


def without_point(text: str, x: float, y: float) -> str:
    """Erase the nearest point within reach. The last stays, so that there is a surface to click."""
    points, here = _parsed(text), _hundredths(x, y)
    nearest = min(points, key=lambda point: math.dist(point[:2], here))
    if len(points) > 1 and math.dist(nearest[:2], here) <= _REACH:
        points.remove(nearest)
    return _written(points)


def _hundredths(x: float, y: float) -> tuple[int, int]:
    return min(99, round(100 * x)), min(99, round(100 * y))


def _parsed(text: str) -> list[Point]:
    words = re.findall(r"[^-,;\s]+", text.upper())
    if not 0 < len(words) <= MOST_POINTS:
        raise InputError(f"The list must hold 1 to {MOST_POINTS} points. {_FORM}")
    for number, word in enumerate(words, 1):
        if not re.fullmatch("[0-9]{4}[AB]", word):
            raise InputError(f"Point {number} of the list cannot be read. {_FORM}")
    return [(int(word[:2]), int(word[2:4]), word[4]) for word in words]


def _written(points: list[Point]) -> str:
    return "-".join(f"{x:02}{y:02}{label}" for x, y, label in points)
