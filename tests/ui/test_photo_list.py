"""What a session keeps of its photos."""

import io

import numpy as np
import pytest
from PIL import Image

from efslp import InputError, load_image, read_plates
from efslp.plates.files.batch import Reader
from efslp.plates.files.boxes import fitted, with_boxes
from efslp.plates.samples import SAMPLES
from efslp.ui.plates import photo_list
from efslp.ui.plates.photo_list import PhotoList
from efslp.ui.plates.photos import Photo
from efslp.ui.plates.teaching import plates_to_teach

CROP, KOREAN = ((SAMPLES / name).read_bytes() for name in ("us_crop.jpg", "korean_crop.jpg"))


def as_file(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def filled(*files):
    photos = PhotoList()
    photos.add([Photo(*file) for file in files])
    return photos


def table(photos):
    return [(each.file, row.text, row.status) for each in photos.readings() for row in each.rows]


def test_a_small_copy_keeps_its_first_reading_and_can_be_read_again(monkeypatch):
    monkeypatch.setattr(photo_list, "ORIGINALS_BYTES", 0)
    scene = np.random.default_rng(0).integers(90, 130, (3000, 4000, 3), np.uint8)
    car = load_image(SAMPLES / "european_car.jpg")
    scene[1000 : 1000 + len(car), 1500 : 1500 + car.shape[1]] = car
    large = as_file(Image.fromarray(scene), "JPEG", quality=90)
    photos = filled(("chosen", CROP), ("large", large))
    photo, original = photos.photos[1], read_plates(large)[0]
    assert photo.is_reduced and len(large) > 3_000_000 and photo.bytes_kept < 100_000

    photos.use(Reader(layout="free"))
    again = photos.readings()[1].plates[0]
    assert again.text == original.text == "KT482RW"
    assert again.box == pytest.approx(original.box, abs=10)
    photos.use(Reader())
    assert photos.readings()[1].plates == [original]
    view = photo.read(Reader())[0].plate_with_views().rows[0]
    assert view.probabilities == pytest.approx(original.rows[0].probabilities, abs=1e-3)


def test_checks_outlast_another_reader_and_a_removal_and_are_what_is_taught():
    blank = as_file(Image.new("RGB", (300, 200)), "PNG")
    photos = filled(("a", CROP), ("a", KOREAN), ("a", CROP), ("b", blank))
    first, second, _ = photos.photos
    first.check(first.rows(photos.reader)[0].id, "hgd-5820")
    korean = second.rows(photos.reader)[0].text
    expected = [("a", "HGD5820", "corrected"), ("a (2)", korean, "read"), ("b", "", "read")]
    assert table(photos) == expected
    assert [plate.text for plate in plates_to_teach(photos)] == ["HGD5820", korean]

    photos.use(Reader("contour"))
    assert table(photos)[0] == expected[0]
    photos.use(Reader())
    photos.remove(photos.files)
    photos.remove(photos.files)  # a double click
    photos.add([Photo("a", CROP)])
    photos.undo_removal()
    assert table(photos) == expected
    first.check(first.rows(photos.reader)[0].id, None)
    assert table(photos)[0] == ("a", "HGD5829", "read")


def test_a_full_list_refuses_more_and_loses_nothing(monkeypatch):
    monkeypatch.setattr(photo_list, "MOST_PHOTOS", 1)
    photos = filled(("a", CROP))
    with pytest.raises(InputError, match="The list is full"):
        photos.add([Photo("b", CROP)])
    assert table(photos) == [("a", "HGD5829", "read")]


@pytest.mark.parametrize("size", [(1, 1), (1, 9000), (9000, 1), (9000, 2)])
def test_thin_images_can_be_kept_and_drawn(size):
    data = as_file(Image.new("RGB", size), "PNG")
    assert len(filled(("thin", data)).photos) == 1
    assert with_boxes(fitted(load_image(data), 980, 660), []).size
