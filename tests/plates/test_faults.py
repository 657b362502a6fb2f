"""Faults that users of other readers report, each on rendered input."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from efslp import load_image, read_plates
from efslp.plates.building.render.pictures import as_photo, draw_car, draw_plate, draw_street, put
from efslp.plates.building.render.strokes import StrokeFace
from efslp.plates.finding.chains import find_chains
from tests.plates.drawn import bare, street_with, texts, unseen_pen

PLATES = [
    ("KT-482-RW", "european"),
    ("7XYB264", "us"),
    ("37무 9254", "korean"),
    ("52가/3108", "green"),
]


@pytest.mark.parametrize(("text", "style"), PLATES)
def test_a_photo_its_crops_and_their_negatives_agree(text, style):
    plate = draw_plate(text, style)
    photo = street_with(plate, scale=0.4)
    x, y = 512, 360 + 0.4 * 110
    half_width, half_height = 0.2 * plate.width, 0.2 * plate.height
    crops = [
        photo.crop(
            (x - half_width - m, y - half_height - m, x + half_width + m, y + half_height + m)
        )
        for m in (0, 2, 20)
    ]
    for picture in (photo, *crops):
        assert texts(picture) == texts(ImageOps.invert(picture)) == [bare(text)]


@pytest.mark.parametrize("pen", [StrokeFace(0.56).draw, unseen_pen])
@pytest.mark.parametrize(
    ("text", "style"),
    [
        ("IBZ 4821", "european"),
        ("1482 KLM", "european"),
        ("B 52 KXI", "european"),
        ("HT 39 ZK", "european"),
        ("1ABC231", "us"),
        ("ABC 234", "us"),
    ],
)
def test_frames_bolts_and_bands_add_nothing_and_real_strokes_stay(text, style, pen):
    plate = draw_plate(text, style, pen)
    framed = ImageOps.expand(ImageOps.expand(plate, 7, "black"), 9, "silver")
    for picture in (plate, framed):
        assert [read.replace("I", "1") for read in texts(picture)] == [bare(text).replace("I", "1")]


@pytest.mark.parametrize(("text", "style"), PLATES)
@pytest.mark.parametrize(
    ("tilt", "turn"), [(20, 0), (-20, 0), (0, 40), (0, -40), (12, 30), (-12, 30)]
)
def test_tilt_and_side_views(text, style, tilt, turn):
    plate = draw_plate(text, style)
    assert texts(street_with(plate, tilt=tilt, turn=turn)) == [bare(text)]
    crop = Image.new("RGB", (plate.width // 2 + 30, 170), "slategray")
    put(crop, plate, (crop.width / 2, 85), 0.5, tilt, turn)
    assert texts(as_photo(crop)) == [bare(text)]


@pytest.mark.parametrize(("text", "width"), [("722 277", 0.56), ("ZZ 7227", 0.75)])
def test_diagonals_are_not_taken_for_a_lean(text, width):
    plate = draw_plate(text, pen=StrokeFace(width).draw)
    assert texts(street_with(plate, scale=0.5)) == [bare(text)]


@pytest.mark.parametrize("scale", [0.4, 0.7])
def test_stencilled_characters_are_read_or_doubtful(scale):
    def pen(character, height):
        ink = StrokeFace(0.6, 0.17, 0.6).draw(character, height).copy()
        ink[:, ink.shape[1] // 2 - 4 : ink.shape[1] // 2 + 4] = 0
        return ink

    plate = draw_plate("US 8630", pen=pen)
    size = (round(plate.width * scale) + 30, round(plate.height * scale) + 60)
    crop = Image.new("RGB", size, "slategray")
    put(crop, plate, (crop.width / 2, crop.height / 2), scale)
    (plate,) = read_plates(as_photo(crop))
    assert plate.text == "US8630" or plate.doubtful


def test_a_row_that_is_located_only_by_its_gaps_is_read(monkeypatch):
    def light_only(*arguments, **options):
        return [replace(chain, dark=False) for chain in find_chains(*arguments, **options)]

    for module in ("finding.search", "finding.fallbacks"):
        monkeypatch.setattr(f"efslp.plates.{module}.find_chains", light_only)
    assert texts(street_with(draw_plate("KT-482-RW"))) == ["KT482RW"]


def test_a_word_is_doubtful_in_a_photo_where_it_may_be_a_sign_but_not_in_a_crop():
    word = draw_plate("MARKET")
    (far,), (close,) = (read_plates(np.array(each)) for each in (street_with(word), word))
    assert (far.text, far.doubtful, close.text, close.doubtful) == ("MARKET", True, "MARKET", False)


def test_a_small_plate_in_a_4k_photo_is_boxed_in_the_original_s_pixels():
    scene = draw_street((3840, 2160))
    put(scene, draw_plate("KT-482-RW"), (2900, 1500), 120 / 520)
    (plate,) = read_plates(np.array(scene))
    assert plate.text == "KT482RW"
    assert plate.box == pytest.approx((2840, 1487, 120, 26), abs=12)


def test_a_plate_that_fills_a_12_megapixel_photo():
    scene = Image.new("RGB", (4000, 3000), "darkred")
    scene.paste(draw_plate("7XYB264", "us").resize((3900, 1944)), (50, 500))
    assert texts(scene) == ["7XYB264"]


@pytest.mark.parametrize("scales", [(0.27, 0.27, 0.27), (0.2, 0.42, 0.18)])
def test_three_cars_give_three_plates(scales):
    scene = draw_street((1920, 900))
    for x, scale, (text, style) in zip((300, 960, 1620), scales, PLATES, strict=False):
        put(scene, draw_car(draw_plate(text, style)), (x, 480), scale)
    assert sorted(texts(as_photo(scene))) == ["37무9254", "7XYB264", "KT482RW"]


def stamp(words, size=34, colour="orange", ground=None):
    def draw_on(scene):
        draw, place, font = ImageDraw.Draw(scene), (1000, 700), ImageFont.load_default(size)
        if ground:
            draw.rectangle(
                np.add(draw.textbbox(place, words, font, "rs"), (-9, -7, 9, 7)).tolist(), ground
            )
        draw.text(place, words, colour, font, "rs", stroke_width=1)

    return draw_on


def fence(scene):
    draw = ImageDraw.Draw(scene)
    for x in range(0, scene.width, 22):
        draw.rectangle((x, 40, x + 9, 110), "white")


def grille(scene):
    draw = ImageDraw.Draw(scene)
    draw.rounded_rectangle((30, 590, 300, 680), 12, "silver")
    for x in range(45, 280, 35):
        draw.rounded_rectangle((x, 605, x + 24, 665), 9, "black")


def rings(scene):
    draw = ImageDraw.Draw(scene)
    draw.rectangle((30, 590, 300, 680), "black")
    for x in range(45, 280, 35):
        draw.rounded_rectangle((x, 610, x + 28, 660), 13, outline="silver", width=6)


@pytest.mark.parametrize(
    "distract",
    [
        stamp("2019/03/12 14:32"),
        stamp("2019-03-12", colour="white"),
        stamp("'98 3 12", 44),
        stamp("12.03.19"),
        stamp("03/12/2019 2:32 PM", colour="white"),
        stamp("MAR 12 2019"),
        stamp("14:32:07", colour="white", ground="black"),
        stamp("12/03/19", colour="white", ground="black"),
        fence,
        grille,
        rings,
        lambda scene: None,
    ],
)
def test_stamps_fences_and_grilles_are_no_plates(distract):
    empty, with_plate = draw_street((1024, 720)), street_with(draw_plate("KT-482-RW"))
    for scene in (empty, with_plate):
        distract(scene)
    assert (texts(as_photo(empty)), texts(with_plate)) == ([], ["KT482RW"])


@pytest.mark.parametrize("size", [(1, 1), (1, 3000), (3000, 1), (9, 400), (200, 60), (800, 600)])
@pytest.mark.parametrize("method", ["oriented", "contour"])
def test_blank_and_noisy_images_hold_no_plate(size, method):
    noise = np.random.default_rng(0).integers(0, 256, (*size[::-1], 3), np.uint8)
    for image in (noise, noise * 0, noise * 0 + 255):
        assert read_plates(image, method) == []


def test_a_car_without_a_plate_has_none():
    assert texts(street_with(None)) == []


@pytest.mark.parametrize("pair", ["DP", "CL", "US", "EX", "HC"])
@pytest.mark.parametrize(("text", "x"), [("  48273", 40), ("48273  ", 240)])
def test_two_stacked_letters_are_not_one_character(pair, text, x):
    plate = draw_plate(text, "us")
    for letter, y in zip(pair, (44, 83), strict=True):
        plate.paste("navy", (x, y), Image.fromarray(StrokeFace(0.7, 0.17).draw(letter, 31)))
    assert texts(plate) == ["48273"]


def saved(picture, form, **options):
    file = io.BytesIO()
    picture.save(file, form, **options)
    return load_image(file.getvalue())


def test_a_photo_stored_sideways_or_in_16_bits():
    photo, exif = street_with(draw_plate("KT-482-RW")), Image.Exif()
    exif[0x0112] = 6
    deep = Image.fromarray(np.array(photo.convert("L"), np.uint16) * 257)
    assert texts(saved(photo.rotate(90, expand=True), "JPEG", exif=exif)) == ["KT482RW"]
    assert texts(saved(deep, "PNG")) == ["KT482RW"]


@pytest.mark.parametrize("colour", ["black", "white"])
def test_characters_on_a_transparent_ground(colour):
    plate = draw_plate("37무 9254", "korean").convert("L")
    picture = Image.new("RGBA", plate.size, colour)
    picture.putalpha(plate.point(lambda grey: 255 * (grey < 100)))
    assert texts(saved(picture, "PNG")) == ["37무9254"]
