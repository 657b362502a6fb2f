"""Read an image that holds one character."""

from collections.abc import Sequence

import cv2
import numpy as np

from efslp.imaging.oriented import BAND_HEIGHT, CHARACTER_HEIGHT, oriented_edges, windows
from efslp.plates.alphabet import SHAPES
from efslp.plates.reading.decode import decode_one
from efslp.plates.reading.marks import Mark
from efslp.plates.reading.rows import TOP
from efslp.plates.reading.segmenting import contour_patterns
from efslp.plates.results import Character
from efslp.plates.somas import Somas

WORKING_HEIGHT = 72
_BAND_WIDTH = 40
# And how likely each is. Steep ones count for little, since a sheared 1 is a clear 7.
_SLANTS = {0: 1, -0.14: 0.4, 0.14: 0.4, -0.28: 0.15, 0.28: 0.15}
# A width in the band, and the most that a narrow character is stretched to reach it.
_FITS = {"oriented": ((12, 1), (14.5, 1.2)), "contour": ((12, 1.1), (14, 1.5))}
# Latin characters are the commonest, and a region's name is never one character.
_SHAPE_ODDS = np.array([(len(shape) == 1) * (1 if shape.isascii() else 0.3) for shape in SHAPES])
_NOTHING = Character("", 0, (), (0, 0, 0, 0))


def at_height(grey: np.ndarray, wanted: int) -> np.ndarray:
    height, width = grey.shape
    scale = wanted / max(height, width / 3)
    size = (max(round(width * scale), 1), max(round(height * scale), 1))
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def read_single(grey: np.ndarray, somas: Somas) -> Character:
    return read_either_polarity(grey, somas)[0]


def read_either_polarity(grey: np.ndarray, somas: Somas) -> tuple[Character, bool]:
    """The character, and whether it is the dark part of the picture."""
    small = at_height(grey, WORKING_HEIGHT)
    if np.ptp(small) < 4:
        return _NOTHING, True
    scale = np.divide(small.shape[::-1], grey.shape[::-1])
    (dark_odds, dark), (light_odds, light) = (_read(g, somas, scale) for g in (small, 255 - small))
    return (dark, True) if dark_odds >= light_odds else (light, False)


def _read(grey: np.ndarray, somas: Somas, scale: np.ndarray) -> tuple[float, Character]:
    """Read the dark part. Return how likely it is to be the character, and what it is."""
    _, ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    ground, parts = float(np.median(grey[ink == 0])), _parts(ink)
    alone = np.where(cv2.dilate(parts, np.ones((7, 7))) > ink - parts, grey, np.uint8(ground))
    views = [_view(alone, parts, ground, slant, somas.method) for slant in _SLANTS]
    probabilities = somas.probabilities(np.concatenate(views))
    # With one character there is no telling its slant, so the clearest views count the most.
    clarity = probabilities[:, _SHAPE_ODDS > 0].max(axis=1).astype(float) ** 3 + 1e-30
    trust = clarity * np.repeat(list(_SLANTS.values()), len(views[0]))
    shapes = np.average(probabilities, axis=0, weights=trust)
    presence, likely = 1 - shapes[0], shapes * _SHAPE_ODDS
    choice = decode_one(Mark(0, presence, likely / likely.sum(), views[0][0]))

    # A character is tall, outsizes its own holes, and never takes up the whole border.
    box = cv2.boundingRect(parts)
    border = np.concatenate([ink[0], ink[-1], ink[:, 0], ink[:, -1]]).mean()
    size = parts.any(axis=1).mean() * box[2] * box[3] / parts.size
    odds = (1.001 - border) * size * choice.confidence * presence**2
    x, y, width, height = (box / np.tile(scale, 2)).astype(int).tolist()
    return odds, Character(choice.text, choice.confidence, choice.runners_up, (x, y, width, height))


def _parts(ink: np.ndarray) -> np.ndarray:
    """The character's own ink, without specks or slivers of its neighbours."""
    _, labels, stats, centres = cv2.connectedComponentsWithStats(ink)
    area = stats[1:, cv2.CC_STAT_AREA]
    off_centre = np.abs(centres[1:] / ink.shape[::-1] - 0.5).max(axis=1)
    is_part = (area == area.max()) | ((area > 0.1 * area.max()) & (off_centre < 0.41))
    return np.append(0, is_part).astype(np.uint8)[labels.astype(int)]


def _view(
    grey: np.ndarray, parts: np.ndarray, ground: float, slant: float, method: str
) -> np.ndarray:
    """The patterns of the character once it is sheared by `slant`."""
    height, width = grey.shape
    margin = height // 4
    shear = np.array([[1, slant, margin - slant * height / 2], [0, 1, 0]])
    sheared = cv2.warpAffine(grey, shear, (width + 2 * margin, height), borderValue=[ground])
    box = cv2.boundingRect(cv2.transform(cv2.findNonZero(parts).reshape(1, -1, 2), shear))
    return np.array([_pattern(sheared, box, ground, fit, method) for fit in _FITS[method]])


def _pattern(
    grey: np.ndarray, box: Sequence[int], ground: float, fit: tuple[float, float], method: str
) -> np.ndarray:
    """Set the character in the middle of a band, and take its memberships from there."""
    (x, y, width, height), (full_width, most_stretch) = box, fit
    down = CHARACTER_HEIGHT / height
    across = min(full_width / width, down * most_stretch)
    left = (_BAND_WIDTH - across * width) / 2
    warp = np.array([[across, 0, left - across * x], [0, down, TOP - down * y]])
    large = cv2.warpAffine(grey, 3 * warp, (3 * _BAND_WIDTH, 3 * BAND_HEIGHT), borderValue=[ground])
    band = cv2.resize(large, (_BAND_WIDTH, BAND_HEIGHT), interpolation=cv2.INTER_AREA)
    if method == "contour":
        piece = (round(left), TOP, max(_BAND_WIDTH - 2 * round(left), 1), CHARACTER_HEIGHT)
        return contour_patterns(band, [piece])[0]
    patterns = windows(oriented_edges(band))
    return patterns[len(patterns) // 2]
