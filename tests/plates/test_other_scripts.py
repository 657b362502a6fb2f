"""Characters of other scripts, drawn here so that the tests need no fonts."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from efslp import read_plates
from efslp.plates.alphabet import SHAPES, UNKNOWN
from efslp.plates.building.examples import examples
from efslp.plates.building.render.glyphs import shape_of
from efslp.plates.building.render.pictures import draw_plate
from efslp.plates.building.render.strokes import StrokeFace

# Each stroke is a run of points, and each point an x and a y from 0 to 8.
STROKES = {
    "Б": "80 00 08 68 86 85 63 03",
    "Г": "80 00 08",
    "Ж": "40 48, 00 88, 80 08",
    "И": "00 08 80 88",
    "П": "08 00 80 88",
    "Ф": "40 48, 21 61 83 85 67 27 05 03 21",
    "Ш": "00 08 88 80, 40 48",
    "Ь": "00 08 68 86 85 63 03",
    "Я": "88 80 20 01 03 24 84, 44 08",
    "Ђ": "00 60, 30 38, 33 63 85 87 68",
    "Δ": "40 08 88 40",
    "Λ": "08 40 88",
    "Σ": "80 00 44 08 88",
    "Ξ": "00 80, 14 74, 08 88",
    "山": "02 08 88 82, 40 48",
    "王": "00 80, 14 74, 08 88, 40 48",
    "コ": "00 80 88 08",
    "ד": "00 80, 60 68",
    "토": "70 10 15 75, 12 72, 45 48, 08 88",
}


def pen(character, height):
    if character not in STROKES:
        return StrokeFace(0.56).draw(character, height)
    ink = Image.new("L", (49, 81))
    for stroke in STROKES[character].split(","):
        line = [(4 + 5 * int(x), 4 + 9 * int(y)) for x, y in stroke.split()]
        ImageDraw.Draw(ink).line(line, 255, 9, "curve")
    return np.array(ink)


@pytest.mark.parametrize("character", STROKES)
@pytest.mark.parametrize("place", ["{}A48273", "A48{}273", "48{}2735", "A48273{}"])
def test_a_plate_with_one_is_never_sure(character, place):
    (plate,) = read_plates(np.array(draw_plate(place.format(character), pen=pen)))
    assert plate.doubtful


@pytest.mark.parametrize("character", "ЖФЯΔΣ")
def test_it_is_written_as_a_question_mark(character):
    (plate,) = read_plates(np.array(draw_plate(f"A48{character}273", pen=pen)))
    assert (plate.text, plate.confidence, plate.doubts) == ("A48?273", 0, ("unknown character",))


def test_a_solid_one_is_not_labelled_as_a_stroke():
    solid = np.full((56, 30), 255, np.uint8)
    assert [shape_of(character, solid) for character in ("", "1", "I")] == ["", "|", "|"]


def test_every_window_on_one_is_learned_but_those_just_off_its_centre():
    # A band of 40 px has windows at 12, 14, ..., 28. Three are within 2.3 px of x = 20, and four
    # more within 7 px.
    for seed in range(10):
        band, rng = np.zeros((36, 40), np.uint8), np.random.default_rng(seed)
        found = examples(rng, "oriented", band, [UNKNOWN], np.array([20.0]))
        assert len(found.shapes) >= 7
        assert [SHAPES[shape] for shape in found.shapes if shape] == [UNKNOWN] * 3
