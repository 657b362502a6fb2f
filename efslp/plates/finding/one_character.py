"""A picture of one character, as a plate of one."""

import cv2
import numpy as np

from efslp.imaging.oriented import PITCH
from efslp.plates.layouts import COMMONNESS, FREE_TEXT
from efslp.plates.reading.lines import LineReader
from efslp.plates.reading.measures import LOOK_ALIKE, UNCLEAR
from efslp.plates.reading.rows import Pyramid, Row
from efslp.plates.reading.single import WORKING_HEIGHT, at_height, read_either_polarity
from efslp.plates.results import SURE, Character, Plate, RowView
from efslp.plates.somas import INPUTS, Somas

# Such a picture: its width in heights, how many patches of two tones it has, and the share of its
# spread that those explain. Then the character's share of its height, and its confidence.
_WIDEST_PICTURE, _MOST_PATCHES, _TWO_TONES = 2.2, 9, 0.65
_LEAST_HEIGHT, _LEAST_CONFIDENCE = 0.2, 0.2
# Unless the picture is small or as narrow as a character, this share of its border is ground.
_WIDEST_CHARACTER, _GROUND_AROUND = 0.7, 0.9
_DETAILED_HEIGHT = 300


def as_one_character_plate(grey: np.ndarray, somas: Somas) -> Plate | None:
    """Return None if the picture shows something else."""
    if grey.shape[1] > _WIDEST_PICTURE * len(grey) or not _is_plain(grey):
        return None
    character, is_dark = read_either_polarity(grey, somas)
    if character.confidence < _LEAST_CONFIDENCE or character.box[3] < _LEAST_HEIGHT * len(grey):
        return None
    confidence, others, doubt = character.confidence, character.runners_up, UNCLEAR
    if character.text == "0":  # Alone, it may as well be an O.
        confidence /= 1 + COMMONNESS["O"]
        others, doubt = (("O", confidence * COMMONNESS["O"]), *others[:-1]), LOOK_ALIKE
    rows, doubts = (_row_view(grey, somas, character, is_dark),), (doubt,) * (confidence < SURE)
    return Plate(
        character.text, confidence, character.box, (character,), FREE_TEXT, rows, others, doubts
    )


def _row_view(grey: np.ndarray, somas: Somas, character: Character, is_dark: bool) -> RowView:
    x, y, width, height = character.box
    half_pitch = max(0.62 * width, 0.2 * height)
    corners = np.array([(-1, 0), (1, 0), (1, 1), (-1, 1)]) * (half_pitch, height)
    row = Row.through(np.add(corners, (x + width / 2, y)), PITCH, is_dark)
    line = LineReader(Pyramid(grey), somas, FREE_TEXT).read(row, 0.5)
    marks = sorted(line.marks, key=lambda mark: abs(mark.x - PITCH / 2))
    pattern = marks[0].pattern if marks else np.zeros(INPUTS[somas.method], np.uint8)
    centres, middle = line.centres - line.left, PITCH / 2 - line.left
    return RowView(line.band, centres, line.probabilities, (character,), (middle,), pattern[None])


def _is_plain(grey: np.ndarray) -> bool:
    """Whether the picture is a few patches of one tone on another, as a photo never is."""
    small = at_height(grey, min(max(len(grey), WORKING_HEIGHT), _DETAILED_HEIGHT))
    _, light = cv2.threshold(cv2.blur(small, (3, 3)), 0, 1, cv2.THRESH_OTSU)
    if light.all() or not light.any():
        return False
    border = np.concatenate([light[0], light[-1], light[:, 0], light[:, -1]]).mean()
    is_cut_close = len(grey) < 2 * WORKING_HEIGHT or grey.shape[1] < _WIDEST_CHARACTER * len(grey)
    if not is_cut_close and max(border, 1 - border) < _GROUND_AROUND:
        return False
    two_tones = np.corrcoef(small.ravel(), light.ravel())[0, 1] ** 2
    patches = sum(cv2.connectedComponents(each)[0] - 1 for each in (light, 1 - light))
    return two_tones > _TWO_TONES and patches <= _MOST_PATCHES
