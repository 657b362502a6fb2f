"""A sure answer is exactly right, and what could not be read is shown."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageDraw, ImageFont

from efslp import read_plates
from efslp.experiments.damage import covered, damage_scores, damaged_answers
from efslp.experiments.plate_scores import answer, scores
from efslp.plates.building.render.pictures import as_photo, draw_plate
from efslp.plates.somas import METHODS, shipped
from efslp.tables.labels import read_labels
from tests.plates.drawn import street_with, texts

SHARED = Path(__file__).parents[3] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.exists(), reason="the plates in ../shared are absent")


def test_a_whole_plate_is_sure_and_has_no_doubts():
    (plate,) = read_plates(draw_plate("KTR 4827"))
    assert (plate.text, plate.doubtful, plate.doubts) == ("KTR4827", False, ())
    assert sum(chance for _, chance in plate.alternatives) <= 1 - plate.confidence + 1e-6


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("end", [0, -1])
def test_a_plate_cut_through_a_character_is_doubtful(end, method):
    image = np.array(draw_plate("KTR 4823"))
    x, _, width, _ = read_plates(image)[0].characters[end].box
    (plate,) = read_plates(
        image[:, : x + width // 2] if end else image[:, x + width // 2 :], method
    )
    assert "cut off" in plate.doubts or plate.text == "KTR4823"
    assert method == "contour" or plate.text == ("KTR482?" if end else "?TR4823")


@pytest.mark.parametrize("colour", [(90, 70, 50), (255, 255, 255)], ids=["mud", "glare"])
@pytest.mark.parametrize("place", [0, 1, 4, 6])
def test_a_plate_with_a_covered_character_is_doubtful(place, colour):
    image = (0.8 * np.array(draw_plate("KTR 4827"))).astype(np.uint8)
    (plate,) = read_plates(covered(image, read_plates(image)[0].characters[place].box, colour))
    assert "covered" in plate.doubts


def test_a_korean_plate_that_is_a_digit_short_keeps_its_syllable_s_place():
    (plate,) = read_plates(draw_plate("73거 482", "korean"))
    assert plate.text in ("73거482", "73?482")


@pytest.mark.parametrize("text", ["2AB 0513", "ZG 4821-M", "OKI 0123", "NO-410-AM"])
def test_groups_settle_look_alikes(text):
    assert texts(draw_plate(text)) == [text.replace(" ", "").replace("-", "")]


def test_a_look_alike_that_nothing_settles_is_a_doubt_with_an_alternative():
    (plate,) = read_plates(draw_plate("KT0482"))
    assert {plate.text, plate.alternatives[0][0]} == {"KT0482", "KTO482"}
    assert plate.doubts[0] == "O or 0, I or 1"


@pytest.mark.parametrize("box", [None, "black"])
@pytest.mark.parametrize(
    ("words", "place", "size"),
    [("CAM 01", (30, 670), 30), ("GATE2 CH04", (30, 20), 30), ("$12,990", (560, 70), 80)],
)
def test_a_caption_or_a_price_is_never_sure_and_never_first(words, place, size, box):
    empty, with_plate = street_with(None), street_with(draw_plate("KT-482-RW"))
    for scene in (empty, with_plate):
        draw, font = ImageDraw.Draw(scene), ImageFont.load_default(size)
        if box:
            draw.rectangle(np.add(draw.textbbox(place, words, font), (-9, -7, 9, 7)).tolist(), box)
        draw.text(place, words, "white", font, stroke_width=1)
    assert all(plate.doubtful for plate in read_plates(as_photo(empty)))
    assert texts(with_plate)[0] == "KT482RW"


@needs_shared
@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("chinese-0-dejavu-car.jpg", "粤B4K827"),
        ("chinese-1-dejavu-crop.jpg", "川A7T352"),
        ("chinese-two-rows-narrow-crop.jpg", "粤B4K827"),
        ("seal-discs-narrow-crop.jpg", "KSTR482"),
        ("umlaut-0-dejavu-car.jpg", "TÜKR482"),
        ("umlaut-3-roboto-car.jpg", "KÄR482"),
    ],
)
def test_plates_in_fonts_that_the_tests_cannot_draw(file, text):
    assert texts(SHARED / "faults" / file) == [text]


@cache
def real_labels():
    return [label for label in read_labels(SHARED / "plates") if label.kind != "glyph"]


@needs_shared
def test_real_plates():
    answers = [answer(label, shipped("oriented")) for label in real_labels()]
    found = {(score.kind, score.group): score for score in scores(answers)}
    floors = {("crop", "not cn"): 0.95, ("crop", "cn"): 0.83, ("scene", "all"): 0.9}
    for key, floor in floors.items():
        assert found[key].exact >= floor * found[key].images, key
    together = found["together", "all"]
    assert together.sure >= 0.69 * together.images
    assert together.sure_exact >= 0.98 * together.sure


@needs_shared
def test_damaged_real_plates_are_seldom_sure_and_wrong():
    answers = [damaged_answers(label, shipped("oriented")) for label in real_labels()[::9]]
    shares = {score.damage: score.sure_and_wrong / score.images for score in damage_scores(answers)}
    assert shares.pop("painted out") == 0
    assert len(shares) == 3 and max(shares.values()) <= 0.1
