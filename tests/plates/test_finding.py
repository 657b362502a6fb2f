"""Every plate is found, however it is laid out or turned, at a bounded cost."""

import tracemalloc

import numpy as np
import pytest
from PIL import Image

from efslp import read_plates
from efslp.plates.building.render.pictures import as_photo, draw_plate, draw_street, put
from efslp.plates.building.render.strokes import StrokeFace
from efslp.plates.finding import chains
from efslp.plates.somas import METHODS
from tests.plates.drawn import bare, plate_of_rows, street_with, texts


@pytest.mark.parametrize(
    "text",
    [
        "7",
        "K 4",
        "7/KTR 482",
        "M/KT 482",
        "GH/582/TN",
        "KA/53 MR/2874",
        "DL 14 CKT 4827",
        "241 KE 1482735",
    ],
)
def test_one_to_three_rows_and_one_to_twelve_characters(text):
    plate = plate_of_rows(text)
    assert texts(plate) == texts(street_with(plate)) == [bare(text)]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("digit", "247")
def test_a_picture_of_one_character_is_a_plate_with_runners_up(digit, method):
    ink = np.pad(StrokeFace(0.56).draw(digit, 60), 6)
    for image in (ink, 255 - ink):
        (plate,) = read_plates(image, method)
        assert (plate.text, len(plate.characters[0].runners_up)) == (digit, 3)


@pytest.mark.parametrize("degrees", [90, 180, 270, 35, -35])
def test_a_turned_photo(degrees):
    plate = draw_plate("KT-482-RW")
    for picture in (street_with(plate), plate):
        assert texts(picture.rotate(degrees, Image.Resampling.BILINEAR, expand=True)) == ["KT482RW"]


def test_red_on_a_green_that_is_just_as_light():
    plate = plate_of_rows("7KTR482", ink=(220, 60, 50), ground=(30, 155, 60))
    assert texts(plate) == texts(street_with(plate)) == ["7KTR482"]


@pytest.mark.parametrize("y", [45, 675])
def test_a_plate_of_digits_at_the_edge_is_no_date(y):
    scene = draw_street((1024, 720))
    put(scene, draw_plate("48-273-56"), (500, y), 0.36)
    assert texts(as_photo(scene)) == ["4827356"]


def test_a_collage_of_sixty():
    rng, collage, wanted = np.random.default_rng(0), Image.new("RGB", (1800, 900), "grey"), []
    for index in range(60):
        wanted.append(
            "".join([*rng.choice(list("ABKMRTXZ"), 3), " ", *rng.choice(list("2345679"), 4)])
        )
        collage.paste(
            draw_plate(wanted[-1]).reduce(2), (20 + index % 6 * 300, 17 + index // 6 * 90)
        )
    assert sorted(texts(collage)) == sorted(map(bare, wanted))


def test_a_fine_pattern_takes_little_memory():
    y, x = np.ogrid[:1500, :2000]
    pattern = np.where((x % 9 < 5) & (y % 16 < 12), 60, 200).astype(np.uint8)
    tracemalloc.start()
    plates = read_plates(pattern)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert plates == [] and peak < 150e6


def test_neighbours_are_those_that_trying_every_pair_finds():
    rng = np.random.default_rng(0)
    blobs = rng.uniform((0, 0, 3, 8), (400, 400, 30, 44), (300, 4))
    wanted = {
        (i, j)
        for i, (x, y, w, h) in enumerate(blobs.tolist())
        for j, (x2, y2, w2, h2) in enumerate(blobs.tolist())
        if max(0.2 * h + 0.3 * w, 0.36 * (w + w2)) < x2 - x < 2.3 * h
        and abs(y2 - y) < 0.12 * h + 0.75 * (x2 - x)
        and abs(np.log(h2 / h)) < 0.25
    }
    left, right, _ = chains._neighbours(blobs)
    assert set(zip(left.tolist(), right.tolist(), strict=True)) == wanted != set()
