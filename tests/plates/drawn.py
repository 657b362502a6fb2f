"""Drawn plates and streets for the reader's tests. They need no fonts."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from efslp import read_plates
from efslp.plates.building.render.pictures import as_photo, draw_car, draw_street, put
from efslp.plates.building.render.strokes import StrokeFace


def bare(text):
    return "".join(filter(str.isalnum, text))


def texts(picture):
    return [plate.text for plate in read_plates(picture)]


def street_with(plate, size=(1024, 720), scale=0.36, **view):
    scene = draw_street(size)
    put(scene, draw_car(plate), (size[0] / 2, size[1] / 2), scale, **view)
    return as_photo(scene)


def unseen_pen(character, height):
    """Pillow's own font, which the models never saw."""
    mask = ImageFont.load_default(round(1.4 * height)).getmask(character)
    ink = np.array(mask, np.uint8).reshape(mask.size[::-1])
    ink = cv2.dilate(np.pad(ink, 3), np.ones((3, 5)))
    x, y, width, height = cv2.boundingRect(ink)
    return ink[y : y + height, x : x + width]


def plate_of_rows(text, ink="black", ground="white"):
    """Rows of any length, parted by "/", on a plate that just fits them."""
    rows, pen = text.split("/"), StrokeFace(0.56).draw
    plate = Image.new("RGB", (50 * max(map(len, rows)) + 60, 92 * len(rows) + 26), ground)
    ImageDraw.Draw(plate).rectangle((2, 2, plate.width - 3, plate.height - 3), None, ink, 4)
    for index, row in enumerate(rows):
        for place, character in enumerate(row):
            if character != " ":
                mask = Image.fromarray(pen(character, 74))
                x = (plate.width - 50 * len(row)) // 2 + 50 * place + (50 - mask.width) // 2
                plate.paste(ink, (x, 22 + 92 * index), mask)
    return plate
