"""Rendered plates in a dotted typeface, which the shipped reader never saw: something to teach."""

from functools import cache

import cv2
import numpy as np

from efslp.plates.alphabet import DIGITS, LETTERS
from efslp.plates.building.render.pictures import Pen, as_photo, askew, draw_plate
from efslp.plates.building.render.strokes import StrokeFace

_DOT = cv2.circle(np.zeros((12, 12), np.uint8), (6, 6), 5, 255, -1)


@cache
def dotted(character: str, height: int) -> np.ndarray:
    """A pen of five dots by seven."""
    ink = StrokeFace(0.7, 0.14, 0.5).draw(character, 70)
    grid = (1 if ink.shape[1] < 20 else 5, 7)
    dots = np.kron(cv2.resize(ink, grid, interpolation=cv2.INTER_AREA) > 100, _DOT)
    size = (dots.shape[1] * height // len(dots), height)
    return cv2.resize(dots, size, interpolation=cv2.INTER_AREA)


def practice_plates(count: int, seed: int = 0, pen: Pen = dotted) -> list[tuple[np.ndarray, str]]:
    """Crops with their texts, each of another size and seen from another angle."""
    rng, plates = np.random.default_rng(seed), []
    for index in range(count):
        letters, digits = rng.choice(list(LETTERS), 3), rng.choice(list(DIGITS), 4)
        text = "".join([*letters, " ", *digits])
        plate, scale = draw_plate(text, ("european", "us")[index % 2], pen), rng.uniform(0.4, 0.7)
        ground = tuple(rng.integers(30, 200, 3))
        crop = askew(plate, scale, round(scale * plate.height + 40), ground, rng)
        plates.append((np.array(as_photo(crop, index)), text.replace(" ", "")))
    return plates
