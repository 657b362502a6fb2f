"""A grey picture that ink is stamped onto."""

import cv2
import numpy as np


def stamp(
    canvas: np.ndarray, ink: np.ndarray, box: tuple[float, float, float, float], shade: float
) -> None:
    """Paint `shade` through the ink, scaled into the box (x, y, w, h) and clipped to the canvas."""
    x, y, width, height = (round(length) for length in box)
    left, top = max(x, 0), max(y, 0)
    place = canvas[top : max(y + height, 0), left : max(x + width, 0)]
    if place.size:
        shrinks = height < len(ink) * 0.6
        how = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
        cover = cv2.resize(ink, (width, height), interpolation=how)[top - y :, left - x :]
        place += (shade - place) * cover[: place.shape[0], : place.shape[1]] * np.float32(1 / 255)


def trimmed(ink: np.ndarray) -> np.ndarray:
    """The ink, cut to its own box."""
    x, y, width, height = cv2.boundingRect(ink)
    return ink[y : y + height, x : x + width]


def fill(canvas: np.ndarray, box: tuple[float, float, float, float], shade: float) -> None:
    x, y, width, height = box
    rows = slice(max(round(y), 0), max(round(y + height), 0))
    canvas[rows, max(round(x), 0) : max(round(x + width), 0)] = shade


def clouds(
    rng: np.random.Generator, shape: tuple[int, ...], cell: tuple[float, float]
) -> np.ndarray:
    """Smooth noise with a deviation of about 1, whose features are `cell` (w, h) in size."""
    size = (int(shape[0] / cell[1]) + 2, int(shape[1] / cell[0]) + 2)
    coarse = rng.standard_normal(size, np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)
