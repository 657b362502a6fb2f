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


def shrunk(image: np.ndarray, side: int) -> np.ndarray:
    """The image, or a smaller one if it has a side longer than this."""
    return fitted(image, side, side) if max(image.shape[:2]) > side else image


def around(image: np.ndarray, box: Box, margin: float = 0.3) -> np.ndarray:
    """The part of an image in a box, and `margin` times its height around it."""
    x, y, width, height = box
    extra = round(margin * height) + 1
    return image[max(y - extra, 0) : y + height + extra, max(x - extra, 0) : x + width + extra]


def as_jpeg(image: np.ndarray, quality: int = 75) -> bytes:
    bgr = cv2.cvtColor(image, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def with_boxes(image: np.ndarray, plates: Sequence[Plate], scale: float = 1) -> np.ndarray:
    """Box each plate and underline its characters, in a copy at `scale` of the photo.

    Several plates are numbered from 1. What is doubtful is orange.
    """
    picture = Image.fromarray(image)
    draw, pen = ImageDraw.Draw(picture), max(1, round(max(picture.size) / 500))

    def edges(box: Box) -> list[float]:
        x, y, width, height = box
        return [scale * edge for edge in (x, y, x + width, y + height)]

    for number, plate in enumerate(plates, 1):
        left, top, right, bottom = edges(plate.box)
        colour = DOUBTFUL_COLOUR if plate.doubtful else SURE_COLOUR
        for rim, ink in ((1, "black"), (0, colour)):
            grow = 3 * pen + rim
            outline = (left - grow, top - grow, right + grow, bottom + grow)
            draw.rounded_rectangle(outline, 3 * pen, outline=ink, width=2 * (pen + rim))
        for character in plate.characters:
            start, _, end, foot = edges(character.box)
            ink = DOUBTFUL_COLOUR if character.doubtful else SURE_COLOUR
            gap = 0.15 * (end - start)
            draw.line((start + gap, foot + pen, end - gap, foot + pen), ink, pen + 1)
        if len(plates) > 1:
            at = (max(left - 3 * pen, 11 * pen), max(top - 3 * pen, 11 * pen))
            draw.circle(at, 10 * pen, colour, "black")
            draw.text(at, str(number), "black", ImageFont.load_default(14 * pen), "mm")
    return np.asarray(picture)
