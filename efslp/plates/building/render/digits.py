"""The sheet of digit contours that the Train page opens on."""

import cv2
import numpy as np
from PIL import Image

from efslp.imaging.contours import contour_steps, scale_character
from efslp.plates.alphabet import DIGITS
from efslp.plates.building.render.fonts import FontFiles, draw_text

_FONTS = (
    *("OSP-DIN", "RG2014C", "NationalPark-Regular", "BebasNeue-Regular", "LiberationSans-Bold"),
    *("BarlowCondensed_500Medium", "Oswald_400Regular", "Overpass_600SemiBold"),
    *("RobotoCondensed_500Medium", "NanumGothicBold"),
)
_TILTS = (-3, 0, 3)


def digit_sheet(files: FontFiles) -> Image.Image:
    """A row for each digit; across it, ten fonts at three tilts."""
    rows = [
        [_pattern(draw_text(files[font], digit, 120), tilt) for font in _FONTS for tilt in _TILTS]
        for digit in DIGITS
    ]
    return Image.fromarray(np.block(rows).astype(bool))


def _pattern(ink: np.ndarray, tilt: float) -> np.ndarray:
    tilted = np.array(Image.fromarray(np.pad(ink, 12)).rotate(tilt, Image.Resampling.BILINEAR))
    x, y, width, height = cv2.boundingRect(tilted)
    return contour_steps(scale_character(255 - tilted, (x, y, width, height))).contour
