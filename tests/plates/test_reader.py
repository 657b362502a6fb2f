from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from efslp import InputError, load_image, read_character, read_plates
from efslp.plates.alphabet import DIGITS, LETTERS, SHAPES, SYLLABLES, fold
from efslp.plates.building.render.pictures import draw_plate
from efslp.plates.building.render.strokes import StrokeFace
from efslp.plates.samples import SAMPLES
from efslp.plates.somas import METHODS, MODELS, Somas, shipped
from efslp.tables.labels import read_labels


@pytest.mark.parametrize("label", read_labels(SAMPLES), ids=lambda label: label.file)
def test_the_samples_are_read(label):
    plates = read_plates(load_image(label.path))
    assert plates[0].text == label.text
    assert len(plates) == 1 + (label.file == "two_cars.jpg")


@pytest.mark.parametrize("label", read_labels(SAMPLES), ids=lambda label: label.file)
def test_the_paper_s_method_reads_green_samples_whole_and_the_latin_of_the_rest(label):
    texts = [plate.text for plate in read_plates(load_image(label.path), "contour")]
    assert fold(label.text) in map(fold, texts)
    assert texts == [label.text] or "green" not in label.file


def test_characters_are_boxed_in_reading_order_inside_the_plate_s_box():
    (plate,) = read_plates(np.array(draw_plate("52가/3108", "green")))
    x, y, width, height = np.array([character.box for character in plate.characters]).T
    assert (x + width / 2)[3:] == pytest.approx([53, 129, 205, 281], abs=8)
    assert (y + height / 2) == pytest.approx([34] * 3 + [113] * 4, abs=5)
    assert plate.box == pytest.approx((0, 0, 335, 170), abs=12)
    assert (plate.layout, len(plate.rows)) == ("korea", 2)


def test_every_syllable_is_read():
    texts = [f"{10 + 2 * i}{syllable}{9876 - 211 * i}" for i, syllable in enumerate(SYLLABLES)]
    assert [read_plates(np.array(draw_plate(t, "korean")))[0].text for t in texts] == texts


@pytest.mark.parametrize(
    ("method", "characters"), [("oriented", DIGITS + LETTERS), ("contour", DIGITS)]
)
@pytest.mark.parametrize(("ink", "ground"), [("black", "white"), ("white", "darkgreen")])
def test_single_characters_in_a_font_never_trained_on(method, characters, ink, ground):
    def picture(character):
        image = Image.new("RGB", (70, 70), ground)
        font = ImageFont.load_default(60)
        ImageDraw.Draw(image).text((35, 35), character, ink, font, "mm", stroke_width=1)
        return np.array(image)

    assert fold("".join(read_character(picture(c), method).text for c in characters)) == fold(
        characters
    )


@pytest.mark.parametrize("method", METHODS)
def test_any_array_gives_a_result(method):
    rng = np.random.default_rng(0)
    plate = np.array(draw_plate("KT-482-RW"))
    for _ in range(60):
        size = np.exp(rng.uniform(0, 6, 2)).astype(int).tolist()
        x, y = rng.integers(400), rng.integers(80)
        image = cv2.resize(plate[y : y + rng.integers(1, 200), x : x + rng.integers(1, 900)], size)
        assert 0 <= read_character(image, method).confidence <= 1
        for found in read_plates(image, method):
            left, top, width, height = found.box
            assert 0 <= found.confidence <= 1
            assert 0 <= left <= left + width <= size[0] and 0 <= top <= top + height <= size[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"method": "deep"}, "oriented or contour"), ({"layout": "mars"}, "brazil")],
)
def test_a_wrong_option_names_the_right_ones(arguments, cause):
    with pytest.raises(InputError, match=cause):
        read_plates(np.zeros((9, 9, 3), np.uint8), **arguments)


@pytest.mark.parametrize("character", "UHNM0D8")
def test_a_bold_character_cut_close_is_not_read_by_its_holes(character):
    ink = cv2.resize(StrokeFace(0.6, 0.24).draw(character, 60), (28, 60))
    for image in (ink, 255 - ink):
        assert read_character(np.pad(image, ((0, 0), (1, 1)), "edge")).box[2] > 24


def test_the_shipped_models_are_small_and_survive_saving():
    assert sum(file.stat().st_size for file in MODELS.iterdir()) < 3_000_000
    for method in METHODS:
        assert shipped(method).to_bytes() == (MODELS / f"{method}.safetensors").read_bytes()


def test_a_model_file_of_version_1_opens_and_reads():
    model = Somas.load(Path(__file__).parents[1] / "data" / "reader-version-1.safetensors")
    assert {SHAPES[shape] for shape in model.soma_shape} == {"", "4", "7", "가"}
    for character in "47가":
        image = 255 - np.pad(StrokeFace(0.56).draw(character, 60), 10)
        assert read_character(image, model=model).text == character


@pytest.mark.parametrize(
    "fault",
    [
        {"method": "contour"},
        {"temperature": 0},
        {"bias": np.zeros(1, np.float32)},
        {"mean": np.zeros(3, np.float32)},
        {"gauges": np.zeros((3, 3), np.float32)},
        {"step_sizes": shipped("oriented").step_sizes * np.float32("nan")},
        {"soma_shape": shipped("oriented").soma_shape[::-1]},
    ],
)
def test_a_model_whose_parts_do_not_fit_is_refused(fault):
    with pytest.raises(InputError, match="do not fit"):
        Somas.load(replace(shipped("oriented"), **fault).to_bytes())
