"""Public sample files of each format, held to what their README calls a right decode."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from efslp import InputError, load_image

SAMPLES = Path(__file__).parents[3] / "shared" / "image-formats"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="../shared/image-formats is absent")


def load(name):
    return load_image(SAMPLES / name).astype(np.int16)


def files(pattern):
    found = sorted(SAMPLES.glob(pattern))
    assert found
    return found


def difference(first, second):
    assert first.shape == second.shape
    return np.abs(first - second)


@pytest.mark.parametrize("folder", ["jpeg", "webp", "tiff", "avif", "pngsuite"])
def test_every_file_decodes(folder):
    for file in files(f"{folder}/*"):
        image = load_image(file)
        assert (image.dtype, image.shape[2]) == (np.uint8, 3), file


@pytest.mark.parametrize(
    ("pattern", "shape", "tolerance"),
    [
        ("exif-orientation/*", (450, 600), 16),
        ("tiff/g4_orientation_*", (88, 590), 2),
        ("tiff/16bit*", (64, 64), 0),
        ("avif/kimono*", (1024, 722), 5),
        ("jpeg/test*", (149, 227), 2),
        ("jpeg/pil_sample_*", (100, 100), 5),
    ],
)
def test_one_picture_stored_in_several_ways(pattern, shape, tolerance):
    first, *others = map(load, files(pattern))
    assert first.shape[:2] == shape and first.std() > 5
    for other in others:
        assert difference(first, other).mean() <= tolerance


def test_png_files_equal_opencvs_decode_where_they_are_opaque():
    for file in files("pngsuite/*"):
        theirs = cv2.imread(str(file), cv2.IMREAD_COLOR_RGB)
        raw = cv2.imread(str(file), cv2.IMREAD_UNCHANGED)
        opaque = raw[..., 3] == np.iinfo(raw.dtype).max if raw.shape[2:] == (4,) else ...
        if raw.dtype == np.uint16 and raw.ndim == 2:
            theirs = theirs * (65535 / raw.max())
        assert difference(load(file), theirs)[opaque].max(initial=0) <= 2, file


def test_bmp_files_equal_their_references():
    references = [load(file) for file in files("bmpsuite/reference/*")]
    for file in files("bmpsuite/*.bmp"):
        image = load(file)
        nearest = min(difference(image, r).max() for r in references if r.shape == image.shape)
        assert nearest <= ("16" in file.name), file


def test_colours_frames_and_transparency():
    red, _, blue = load("jpeg/cymk.jpg").mean(axis=(0, 1))
    assert blue > red + 100
    assert load("jpeg/sugarshack.mpo").shape == (480, 640, 3)
    assert load("avif/fox.profile0.10bpc.yuv420.avif").shape == (800, 1204, 3)
    assert load("tiff/16bit.cropped.tif").max() == 255
    ring = load("webp/anim.webp")
    assert (ring[0, 0].min(), ring.min()) == (255, 0)


def test_heic_files():
    pytest.importorskip("pillow_heif")
    assert load("heic/arrow.heic").shape == (4032, 3024, 3)
    for file in files("heic/*.heif"):
        assert load(file).shape == (128, 128, 3)
    ramp = load("heic/L_10__128x128.heif")
    assert ramp.min() < 3 and ramp.max() > 252


def test_rare_kinds_are_refused_rather_than_miscoloured():
    for file in files("exotic/*"):
        with pytest.raises(InputError):
            load_image(file)
