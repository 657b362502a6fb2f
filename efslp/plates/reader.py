"""Read the plates in a photo or a crop, or the one character in an image."""

import cv2
import numpy as np

from efslp.imaging.density import densities
from efslp.imaging.loading import as_rgb
from efslp.imaging.oriented import PITCH
from efslp.plates.finding.search import search
from efslp.plates.layouts import check_layout
from efslp.plates.reading.decode import DecodedCharacter
from efslp.plates.reading.judging import Reading
from efslp.plates.reading.lines import LineReader
from efslp.plates.reading.rows import Pyramid
from efslp.plates.reading.single import read_single
from efslp.plates.results import Box, Character, Plate, RowView
from efslp.plates.somas import Somas, shipped


def read_plates(
    image: np.ndarray, method: str = "oriented", layout: str = "auto", model: Somas | None = None
) -> list[Plate]:
    """Return the plates in an RGB image, best first, or [] if there is none.

    `layout` favours one of `layouts.CHOICES`. `model` replaces the shipped somas, and brings its
    own method.
    """
    check_layout(layout)
    image = as_rgb(image)
    pyramid = Pyramid(to_grey(image))
    readings = search(LineReader(pyramid, model or shipped(method), layout), densities(image))
    return [_plate(reading, pyramid) for reading in readings]


def read_character(
    image: np.ndarray, method: str = "oriented", model: Somas | None = None
) -> Character:
    """Read an image of one character, dark or light. A blank image gives the text ""."""
    return read_single(to_grey(image), model or shipped(method))


def to_grey(image: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(as_rgb(image), cv2.COLOR_RGB2GRAY)


def _plate(reading: Reading, pyramid: Pyramid) -> Plate:
    def clipped(edges: np.ndarray) -> Box:
        size = (pyramid.width, pyramid.height)
        left, top, right, bottom = np.clip(edges, 0, size + size).round().astype(int).tolist()
        return left, top, right - left, bottom - top

    def character(choice: DecodedCharacter) -> Character:
        row, x = reading.lines[choice.mark.line].row, choice.mark.x
        box = clipped(row.box(x - PITCH / 2, x + PITCH / 2))
        return Character(choice.text, choice.confidence, choice.runners_up, box)

    decoding, views = reading.decoding, []
    for index, line in enumerate(reading.lines):
        choices = [choice for choice in decoding.choices if choice.mark.line == index]
        view = RowView(
            line.band,
            line.centres - line.left,
            line.probabilities,
            tuple(map(character, choices)),
            tuple(choice.mark.x - line.left for choice in choices),
            np.array([choice.mark.pattern for choice in choices]),
        )
        views.append(view)
    characters = tuple(each for view in views for each in view.characters)
    box = clipped(reading.box)
    return Plate(decoding.text, reading.confidence, box, characters, decoding.layout, tuple(views))
