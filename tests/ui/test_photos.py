"""What a session keeps of its photos, and the arrays that the Smoothing page shows."""

import io

import numpy as np
import pytest
from PIL import Image

from efslp import load_image, read_plates
from efslp.plates.files.boxes import with_boxes
from efslp.plates.samples import SAMPLES
from efslp.plates.somas import shipped
from efslp.ui.plates import photos as albums
from efslp.ui.plates.photos import Photo, PhotoList, Reader
from efslp.ui.plates.steps import as_ink, character_greys, smoothing_panels


def as_file(image, kind):
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def filled(files):
    album = PhotoList()
    album.receive([Photo(*file) for file in files])
    while album.waiting:
        album.take_next(Reader(shipped("oriented")))
    return album


def test_over_its_budget_an_album_shrinks_photos_and_keeps_their_boxes(monkeypatch):
    monkeypatch.setattr(albums, "BUDGET_BYTES", 1_000_000)
    monkeypatch.setattr(albums, "MOST_PHOTOS", 2)
    large = as_file(Image.open(SAMPLES / "european_car.jpg").resize((2560, 1800)), "BMP")
    small = (SAMPLES / "us_crop.jpg").read_bytes()
    album = filled([("large", large), ("small", small), ("third", small)])
    assert sum(len(photo.data) for photo in album.photos) < 1_000_000
    assert [photo.shrunk for photo in album.photos] == [True, False]
    assert album.refused[0].error == "There is room for 2 photos. Remove some first."

    original = read_plates(load_image(large))[0]
    assert album.photos[0].plates(Reader(shipped("oriented")))[0] == original
    again = album.photos[0].plates(Reader(shipped("oriented"), "free"))[0]
    assert again.text == original.text
    assert again.box == pytest.approx(original.box, abs=20)


@pytest.mark.parametrize("size", [(1, 1), (1, 9000), (9000, 1), (9000, 2)])
def test_thin_images_can_be_kept_and_drawn(size):
    data = as_file(Image.new("RGB", size), "PNG")
    assert len(filled([("thin", data)]).photos) == 1
    assert min(with_boxes(load_image(data), []).size) >= 1


def test_the_page_shows_the_patterns_that_the_reader_used():
    row = read_plates(load_image(SAMPLES / "us_crop.jpg"), "contour")[0].rows[0]
    shown = [smoothing_panels(grey, 2, 3)["4. Contour"].ravel() for grey in character_greys(row)]
    assert len(shown) >= 5
    assert np.array_equal(shown, as_ink(row.patterns))
