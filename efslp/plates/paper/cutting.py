"""From a photo to its plates' characters, each a 32x32 image. No network is needed yet."""

from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from efslp.imaging.contours import PATTERN_SIZE, contour_steps
from efslp.imaging.oriented import CHARACTER_HEIGHT, PITCH
from efslp.plates.finding.plates import find_plates
from efslp.plates.paper.finder import colour_first
from efslp.plates.paper.isolating import dark_on_light, isolate
from efslp.plates.results import Box, Plate, RowView
from efslp.plates.samples import SAMPLES
from efslp.plates.somas import shipped

SAMPLE = SAMPLES / "green_two_row_car.jpg"
_CELL = (PITCH + 2, CHARACTER_HEIGHT + 6)  # what is cut out of a row around each character
_BLANK = 4  # A picture with a smaller range of greys shows nothing.


@dataclass(frozen=True, eq=False)
class CutRow:
    band: np.ndarray  # straightened, grey, dark on light
    centres: tuple[float, ...]  # of its characters, in the band


@dataclass(frozen=True, eq=False)
class CutPlate:
    """Where a plate and its characters are, with no word on what they are."""

    box: Box  # in the photo
    picture: np.ndarray  # RGB: that box of the photo
    boxes: tuple[Box, ...]  # of the characters, in the photo, in reading order
    greys: np.ndarray  # [character, 32, 32], dark on light
    rows: tuple[CutRow, ...]
    colour: str | None = None  # whose density found it; None if the reader's finder had to

    @property
    def boxes_in_picture(self) -> list[Box]:
        left, top, _, _ = self.box
        return [(x - left, y - top, width, height) for x, y, width, height in self.boxes]

    @property
    def contours(self) -> np.ndarray:
        """[character, 1024]: the memberships that a network is given."""
        outlines = [contour_steps(grey).contour for grey in self.greys]
        return np.array(outlines, np.uint8).reshape(-1, PATTERN_SIZE**2)


def cut_plates(image: np.ndarray, colour: str = "green") -> list[CutPlate]:
    """The plates in an RGB image, best first, cut into their characters.

    The shipped reader straightens each row and says where its characters are. Its text is dropped.
    """
    plates = colour_first(image, partial(find_plates, somas=shipped("oriented")), colour)
    heights = [character.box[3] for plate in plates for character in plate.characters]
    if len(heights) == 1 and heights[0] > len(image) / 2 and (alone := cut_character(image)):
        return [alone]
    return [_cut(image, plate) for plate in plates]


def cut_character(image: np.ndarray) -> CutPlate | None:
    """An RGB image of one character, dark or light, as a plate of one. None if it is blank."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    if np.ptp(grey) < _BLANK:
        return None
    grey = dark_on_light(grey)
    square, box = isolate(grey)
    row = CutRow(grey, (box[0] + box[2] / 2,))
    return CutPlate((0, 0, grey.shape[1], len(grey)), image, (box,), square[None], (row,))


def _cut(image: np.ndarray, plate: Plate) -> CutPlate:
    x, y, width, height = plate.box
    greys = [_character(row, centre) for row in plate.rows for centre in row.character_centres]
    return CutPlate(
        plate.box,
        image[y : y + height, x : x + width].copy(),
        tuple(character.box for row in plate.rows for character in row.characters),
        np.array(greys),
        tuple(CutRow(row.band, row.character_centres) for row in plate.rows),
        plate.colour,
    )


def _character(row: RowView, centre: float) -> np.ndarray:
    return isolate(cv2.getRectSubPix(row.band, _CELL, (centre - 0.5, len(row.band) / 2 - 0.5)))[0]
