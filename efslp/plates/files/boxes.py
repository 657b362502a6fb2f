"""Pictures of what was read: a photo with its boxes, and a plate cut out of it."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from efslp.plates.results import Box, Plate

SURE_COLOUR, DOUBTFUL_COLOUR = "#00E096", "#FFB000"


def fitted(image: np.ndarray, width: int, height: int) -> np.ndarray:
    """Scale an image, up or down, to just fit a frame."""
    scale = min(width / image.shape[1], height / image.shape[0])
    size = (max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1))
    # Averaging every pixel of a large photo is slow, and three a side are enough.
    step = max(1, min(int(1 / (3 * scale)), *image.shape[:2]))
    blend = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return cv2.resize(image[::step, ::step], size, interpolation=blend)


def around(image: np.ndarray, box: Box, margin: float = 0.3) -> np.ndarray:
    """The part of an image in a box, and `margin` times its height around it."""
    x, y, width, height = box
    extra = round(margin * height) + 1
    return image[max(y - extra, 0) : y + height + extra, max(x - extra, 0) : x + width + extra]


def with_boxes(
    image: np.ndarray, plates: Sequence[Plate], frame: tuple[int, int] = (1100, 720)
) -> Image.Image:
    """The image, fitted to a frame, with each plate boxed and its characters underlined.

    Several plates are numbered from 1. What is doubtful is orange.
    """
    picture = Image.fromarray(fitted(image, *frame))
    draw, scale = ImageDraw.Draw(picture), picture.width / image.shape[1]

    def edges(box: Box) -> list[float]:
        x, y, width, height = box
        return [scale * edge for edge in (x, y, x + width, y + height)]

    for number, plate in enumerate(plates, 1):
        left, top, right, bottom = edges(plate.box)
        colour = DOUBTFUL_COLOUR if plate.doubtful else SURE_COLOUR
        for grow, ink, width in ((7, "black", 7), (6, colour, 5)):
            outline = (left - grow, top - grow, right + grow, bottom + grow)
            draw.rounded_rectangle(outline, 6, outline=ink, width=width)
        for character in plate.characters:
            start, _, end, foot = edges(character.box)
            ink = DOUBTFUL_COLOUR if character.doubtful else SURE_COLOUR
            gap = 0.15 * (end - start)
            draw.line((start + gap, foot + 2, end - gap, foot + 2), ink, 3)
        if len(plates) > 1:
            at = (max(left - 6, 22), max(top - 6, 22))
            draw.circle(at, 20, colour, "black")
            draw.text(at, str(number), "black", ImageFont.load_default(28), "mm")
    return picture
