"""From a small picture with one character in it to that character alone, upright, at 32x32.

The paper says only that each digit becomes a 32x32 image, so these steps are ours.
"""

import cv2
import numpy as np

from efslp.imaging.contours import scale_character
from efslp.plates.results import Box

_WORKING_HEIGHT = 64
_MOST_SLANT = 0.5
_WIDENING = 1.5  # so that a narrow typeface fills the square too, and only a bare stroke does not


def dark_on_light(grey: np.ndarray) -> np.ndarray:
    """The picture or its negative, whichever is lighter at its corners and edges than within."""
    y, x = (np.linspace(-1, 1, length, dtype=np.float32) for length in grey.shape)
    outer = (y[:, None] ** 8 + x**8) ** 2
    return grey if np.average(grey, weights=outer) >= grey.mean() else 255 - grey


def isolate(grey: np.ndarray) -> tuple[np.ndarray, Box]:
    """Return the dark character in the middle of a picture at 32x32, and its box in the picture."""
    scale = _WORKING_HEIGHT / max(len(grey), grey.shape[1] / 3)
    size = (max(round(grey.shape[1] * scale), 1), max(round(len(grey) * scale), 1))
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    _, ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    own = _own_ink(ink)
    ground = 255 if ink.all() else int(np.median(grey[ink == 0]))
    alone = np.where(cv2.dilate(own, np.ones((5, 5))) > ink - own, grey, np.uint8(ground))
    x, y, width, height = (round(length / scale) for length in cv2.boundingRect(own))
    return _upright(alone, own, ground), (x, y, width, height)


def _own_ink(ink: np.ndarray) -> np.ndarray:
    """The character's own ink, without specks or slivers of its neighbours."""
    count, labels, stats, centres = cv2.connectedComponentsWithStats(ink)
    if count == 1:
        return np.ones_like(ink)
    off_centre = np.abs(centres[1:] / ink.shape[::-1] - 0.5).max(axis=1)
    worth = stats[1:, cv2.CC_STAT_AREA] * (0.55 - off_centre)
    is_own = (worth == worth.max()) | ((worth > 0.06 * worth.max()) & (off_centre < 0.38))
    return np.append(0, is_own).astype(np.uint8)[labels.astype(int)]


def _upright(grey: np.ndarray, ink: np.ndarray, ground: int) -> np.ndarray:
    """Shear the ink's long axis upright, and scale it to the square."""
    moments = cv2.moments(ink)
    slant = np.clip(moments["mu11"] / (moments["mu02"] + 1), -_MOST_SLANT, _MOST_SLANT)
    height, width = ink.shape
    margin = _WORKING_HEIGHT // 3
    shear = np.array([[1, -slant, margin + slant * height / 2], [0, 1, 0]])
    shear[0] *= _WIDENING
    size = (round(_WIDENING * (width + 2 * margin)), height)
    x, y, width, height = cv2.boundingRect(
        cv2.warpAffine(ink, shear, size, flags=cv2.INTER_NEAREST)
    )
    return scale_character(
        cv2.warpAffine(grey, shear, size, borderValue=[ground]), (x, y, width, height)
    )
