from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from benchmarks.colour_finder import composites, is_boxed, overlap
from efslp import InputError, find_by_colour
from efslp.imaging.density import density
from efslp.plates.building.render import pictures

REAL_PLATES = Path(__file__).parents[4] / "shared" / "plates"
GROUNDS = {"green": (16, 104, 66), "blue": (20, 60, 170), "yellow": (240, 200, 40)}


@pytest.fixture
def street(monkeypatch):
    """A street with a hedge, a bare patch of the colour and a plate of it; and the plate's box."""

    def draw(colour, width=1024):
        ink = (20, 20, 20) if colour == "yellow" else (238, 238, 232)
        style = replace(pictures.STYLES["green"], ground=GROUNDS[colour], ink=ink)
        monkeypatch.setitem(pictures.STYLES, colour, style)
        scene = pictures.draw_street((1024, 720))
        scene.paste(GROUNDS[colour], (100, 500, 300, 600))
        scene.paste(pictures.draw_plate("52가/3108", colour).resize((134, 68)), (600, 500))
        photo = pictures.as_photo(scene).resize((width, width * 720 // 1024))
        return photo, np.array([600, 500, 134, 68]) * width / 1024

    return draw


def test_density_is_the_share_of_the_window():
    mask = np.zeros((5, 5), np.uint8)
    mask[2, 1:4] = 255
    assert density(mask, 3)[1:4, 2].tolist() == [85, 85, 85]


@pytest.mark.parametrize("colour", GROUNDS)
def test_only_a_plate_of_the_colour_is_boxed(street, colour):
    photo, box = street(colour)
    (found,) = find_by_colour(photo, colour)
    assert overlap(found, box) > 0.7
    assert not any(find_by_colour(photo, other) for other in GROUNDS if other != colour)


@pytest.mark.parametrize("width", [400, 4000])
def test_boxes_are_in_the_photos_own_pixels(street, width):
    photo, box = street("green", width)
    assert overlap(find_by_colour(photo)[0], box) > 0.7


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 1), (50, 100)])
def test_a_picture_of_bare_green_holds_no_plate(shape):
    assert find_by_colour(np.full((*shape, 3), GROUNDS["green"], np.uint8)) == []


def test_an_unknown_colour_is_refused():
    with pytest.raises(InputError, match="green, blue, yellow"):
        find_by_colour(np.zeros((9, 9, 3), np.uint8), "pink")


@pytest.mark.skipif(not REAL_PLATES.exists(), reason="../shared is absent")
def test_real_green_plates_are_boxed_in_real_photos():
    assert np.mean([is_boxed(each, "green") for each in composites(REAL_PLATES, "green", 3)]) >= 0.9
