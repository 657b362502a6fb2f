"""The paper's finder: a plate is where its colour is dense, with characters inside.

The paper gives only the idea. The thresholds and the score are ours, and no network takes part.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
from PIL import Image

from efslp.files import Source
from efslp.imaging.density import HUES, density, has_colour
from efslp.imaging.loading import load_image
from efslp.plates.results import Box, Plate

COLOURS = tuple(HUES)
_LONGEST_SIDE = 640  # at which densities are measured
# Sun bleaches a plate and dusk dulls it. Each shade is a least saturation, and hues left out.
_SHADES = ((22, 0), (12, 10), (25, 10), (55, 0), (100, 0))
_WINDOWS = (5, 17)
_DENSE = 0.35 * 255
_PAINTED = 14  # greys by which strokes lighten a neighbourhood
_LOWEST = 7  # pixels, at that size
_SHAPES = (1.15, 6)  # width over height
_PATCH, _MIDDLE = (64, 28), np.s_[8:23, 5:-5]
_STROKE = np.ones((1, 9), np.uint8)  # wider than any stroke in a patch
_LEAST_SCORE = 0.08
_MOST_TRIED = 4
_MARGIN = 0.4  # of a box's height, in case the colour ends before the characters do


def find_by_colour(image: np.ndarray | Image.Image | Source, colour: str = "green") -> list[Box]:
    """Return the boxes (x, y, w, h) that may be plates of this colour, best first."""
    image = load_image(image)
    hsv, scale = _small_hsv(image)
    ranks: dict[Box, float] = {}
    masks = [has_colour(hsv, colour, *shade) for shade in _SHADES]
    # On a car of the plate's colour, only the paint of the characters sets the plate apart.
    masks.append(masks[0] & _near_paint(hsv, colour))
    for mask, window in product(masks, _WINDOWS):
        for small, shape_score in _dense_regions(mask, window):
            x, y, width, height = (round(length / scale) for length in small)
            box = x, y, min(width, image.shape[1] - x), min(height, len(image) - y)
            score = shape_score * _lettering(_part(image, box), _part(mask, small), colour)
            if score >= _LEAST_SCORE:  # A whole plate then ranks above a part of it.
                ranks[box] = max(score * height**0.3, ranks.get(box, 0))
    kept: list[Box] = []
    for box in sorted(ranks, key=ranks.__getitem__, reverse=True):
        if not any(_touch(box, better) for better in kept):
            kept.append(box)
    return kept


def colour_density(image: np.ndarray, colour: str = "green") -> np.ndarray:
    """A small picture of the share of each neighbourhood that has the colour, from 0 to 255."""
    hsv, _ = _small_hsv(image)
    masks = [has_colour(hsv, colour, *shade) // len(_SHADES) for shade in _SHADES]
    return density(np.sum(masks, axis=0, dtype=np.uint8), max(_WINDOWS))


def colour_first(
    image: np.ndarray, read: Callable[[np.ndarray], list[Plate]], colour: str = "green"
) -> list[Plate]:
    """Read the places where the colour is dense. If none holds a plate, read the whole image."""
    plates: list[Plate] = []
    for box in find_by_colour(image, colour)[:_MOST_TRIED]:
        around = _grown(box, round(_MARGIN * box[3]))
        for plate in read(_part(image, around))[:1]:
            plate = replace(plate.moved(*around[:2]), colour=colour)
            if _fills(plate, box) and not any(_touch(plate.box, old.box) for old in plates):
                plates.append(plate)
    return plates or read(image)


def _fills(plate: Plate, box: Box) -> bool:
    """Whether a reading is the box's own plate, and no stray marks or part of a longer text."""
    is_clear = len(plate.characters) >= 4 and plate.confidence > 0.3
    return is_clear and 0.5 < plate.box[2] / box[2] < 1.25


def _small_hsv(image: np.ndarray) -> tuple[np.ndarray, float]:
    scale = min(_LONGEST_SIDE / max(image.shape[:2]), 1)
    size = math.ceil(scale * image.shape[1]), math.ceil(scale * len(image))
    return cv2.cvtColor(cv2.resize(image, size), cv2.COLOR_RGB2HSV), scale


def _near_paint(hsv: np.ndarray, colour: str) -> np.ndarray:
    """255 where thin strokes are dense."""
    strokes = cv2.morphologyEx(_light_strokes(hsv[..., 2], colour), cv2.MORPH_TOPHAT, _STROKE)
    return cv2.threshold(density(strokes, max(_WINDOWS)), _PAINTED, 255, cv2.THRESH_BINARY)[1]


def _light_strokes(grey: np.ndarray, colour: str) -> np.ndarray:
    """A yellow plate's characters are dark, and the others' are light."""
    return grey.max() - grey if colour == "yellow" else grey


def _dense_regions(mask: np.ndarray, window: int) -> Iterator[tuple[Box, float]]:
    """The box of each dense region of a plate's shape, and how like a lone rectangle it is."""
    dense = (density(mask, window) > _DENSE).view(np.uint8)
    for outline in cv2.findContours(dense, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        area = -cv2.contourArea(outline, oriented=True)  # A hole's is negative.
        if area > 0 and height >= _LOWEST and _SHAPES[0] < width / height < _SHAPES[1]:
            box = x, y, width, height
            filled = area / math.prod(cv2.minAreaRect(outline)[1])
            # A hedge goes on past any box, and a plate ends.
            inside, around = _part(mask, box), _part(mask, _grown(box, height // 2))
            beyond = np.count_nonzero(around) - np.count_nonzero(inside)
            yield box, filled * _ramp(beyond / (around.size - inside.size + 1), 0.3, 0)


def _lettering(part: np.ndarray, mask: np.ndarray, colour: str) -> float:
    """How much the middle of a region looks like a row of characters on the colour, from 0 to 1."""
    step = part.shape[1] // (4 * _PATCH[0]) + 1
    patch = cv2.resize(part[::step, ::step], _PATCH, interpolation=cv2.INTER_AREA)
    grey = _light_strokes(cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY), colour)
    ground = cv2.morphologyEx(grey, cv2.MORPH_OPEN, _STROKE)[_MIDDLE]
    strokes = grey[_MIDDLE] - ground
    paint = strokes.mean() + 0.01
    is_ground = strokes < paint
    crossed = np.count_nonzero(is_ground[:, :-1] > is_ground[:, 1:]) / len(strokes)
    sixths = strokes.reshape(len(strokes), 6, -1).mean(axis=(0, 2))
    ripples = strokes - paint
    alike = np.sum(ripples[1:] * ripples[:-1]) / np.sum(ripples**2)  # of each line and the next
    return math.prod(
        (
            cv2.resize(mask, _PATCH)[_MIDDLE][is_ground].mean() / 255,  # The ground has the colour,
            _ramp(paint / (ground.std() + 1), 0.3, 1.1),  # and is even.
            _ramp(paint / (ground.mean() + 20), 0.03, 0.18),  # The strokes stand out,
            _ramp(crossed, 1, 4),  # are several,
            _ramp(alike, 0.2, 0.55),  # are no specks, as in grass,
            _ramp(alike, 0.95, 0.8),  # nor straight bars, as in a fence,
            _ramp(sixths.min() / paint, 0, 0.4),  # and reach from end to end
            _ramp(np.sort(strokes.mean(axis=1))[3] / paint, 0.2, 0.6),  # and from top to bottom.
        )
    )


def _ramp(value: float, at_0: float, at_1: float) -> float:
    return min(max((value - at_0) / (at_1 - at_0), 0), 1)


def _part(image: np.ndarray, box: Box) -> np.ndarray:
    x, y, width, height = box
    return image[y : y + height, x : x + width]


def _grown(box: Box, margin: int) -> Box:
    x, y, width, height = box
    left, top = max(x - margin, 0), max(y - margin, 0)
    return left, top, x + width + margin - left, y + height + margin - top


def _touch(a: Box, b: Box) -> bool:
    return all(a[i] < b[i] + b[i + 2] and b[i] < a[i] + a[i + 2] for i in (0, 1))
