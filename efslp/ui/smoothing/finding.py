"""Steps 1 to 3: from the photo to its plates."""

from dataclasses import dataclass

import cv2
import numpy as np

from efslp.plates.files.boxes import fitted
from efslp.plates.paper.cutting import CutPlate, cut_plates
from efslp.plates.paper.finder import colour_density, find_by_colour
from efslp.plates.results import Box
from efslp.ui.smoothing.figure import picture_step, show_figure

_FRAME = (480, 360)
_BOX_COLOUR = (255, 70, 70)


@dataclass(frozen=True, eq=False)
class Found:
    """Small enough to keep while the settings change."""

    photo: np.ndarray
    width: int  # of the photo at its full size, which the boxes refer to
    colour: str
    density: np.ndarray
    dense_boxes: list[Box]
    plates: list[CutPlate]


def find(image: np.ndarray, colour: str) -> Found:
    photo = fitted(image, *_FRAME)
    density = cv2.resize(colour_density(image, colour), photo.shape[1::-1])
    boxes, plates = find_by_colour(image, colour), cut_plates(image, colour)
    return Found(photo, image.shape[1], colour, density, boxes, plates)


def show_finding(found: Found, plate: CutPlate | None) -> None:
    heat = cv2.applyColorMap(found.density, cv2.COLORMAP_VIRIDIS)[..., ::-1]
    best = found.dense_boxes[:1]
    steps = [
        picture_step("1. Photo", "The paper's plates were white on green.", [found.photo]),
        picture_step(
            f"2. {found.colour.title()} density",
            f"Brighter where more pixels are {found.colour}. "
            + ("The box has a plate's shape and strokes." if best else "No part is like a plate."),
            [_boxed(heat, best, found.width)],
        ),
    ]
    if plate:
        note = (
            f"Found by its {plate.colour} density."
            if plate.colour
            else f"No {found.colour} plate could be read, so our own finder stepped in."
        )
        picture = _boxed(fitted(plate.picture, *_FRAME), plate.boxes_in_picture, plate.box[2])
        steps.append(picture_step("3. Plate", note, [picture]))
    show_figure("finding", "across", steps)


def _boxed(picture: np.ndarray, boxes: list[Box], full_width: int) -> np.ndarray:
    picture, scale = picture.copy(), picture.shape[1] / full_width
    for box in boxes:
        cv2.rectangle(picture, [round(scale * length) for length in box], _BOX_COLOUR, 2)
    return picture
