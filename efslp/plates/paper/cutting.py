"""From a photo to its plates' characters, each a 32x32 image. No network is needed yet."""

from dataclasses import dataclass

import cv2
import numpy as np

from efslp.imaging.contours import PATTERN_SIZE, contour_steps, scale_character
from efslp.imaging.loading import as_rgb, load_image
from efslp.imaging.oriented import PITCH
from efslp.plates.results import Box, Plate, RowView
from efslp.plates.samples import SAMPLES
lazy from efslp.plates.reader import read_plates

SAMPLE = SAMPLES / "green_two_row_car.jpg"
_ZOOM = 3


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
    """The plates in a photo, best first, cut into their characters."""
    image = as_rgb(image)
    return [_cut(image, plate) for plate in read_plates(image)]


def sample_plate() -> CutPlate:
    """A rendered plate of the paper's kind: white on green, in two rows."""
    return cut_plates(load_image(SAMPLE))[0]


def cut_character(image: np.ndarray) -> CutPlate | None:
    """An image of one character, dark or light, as a plate of one. None if it is blank."""
    image = as_rgb(image)
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    if np.ptp(grey) < 4:
        return None
    _, light = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)
    if np.concatenate([light[0], light[-1], light[:, 0], light[:, -1]]).mean() < 0.5:
        grey = 255 - grey
    box = _ink_box(grey)
    whole = (0, 0, grey.shape[1], len(grey))
    row = CutRow(grey, (box[0] + box[2] / 2,))
    return CutPlate(whole, image, (box,), scale_character(grey, box)[None], (row,))


def _cut(image: np.ndarray, plate: Plate) -> CutPlate:
    x, y, width, height = plate.box
    greys = [_character(row, centre) for row in plate.rows for centre in row.character_centres]
    return CutPlate(
        plate.box,
        image[y : y + height, x : x + width].copy(),
        tuple(character.box for row in plate.rows for character in row.characters),
        np.array(greys),
        tuple(CutRow(row.band, row.character_centres) for row in plate.rows),
    )


def _character(row: RowView, centre: float) -> np.ndarray:
    cell = cv2.getRectSubPix(row.band, (PITCH, 28), (centre - 0.5, len(row.band) / 2 - 0.5))
    cell = cv2.resize(cell, None, fx=_ZOOM, fy=_ZOOM, interpolation=cv2.INTER_CUBIC)
    return scale_character(cell, _ink_box(cell))


def _ink_box(grey: np.ndarray) -> Box:
    _, ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    _, _, stats, _ = cv2.connectedComponentsWithStats(ink)
    if len(stats) < 2:
        return 0, 0, grey.shape[1], len(grey)
    x, y, width, height, _ = stats[1 + stats[1:, cv2.CC_STAT_AREA].argmax()].tolist()
    return x, y, width, height
