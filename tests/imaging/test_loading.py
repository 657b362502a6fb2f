import contextlib
import io
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import cv2
import numpy as np
import pytest
from PIL import Image

from efslp import InputError, load_image
from efslp.imaging import loading
from efslp.imaging.header import capture_time, pixel_count

NOISE = np.random.default_rng(0).integers(0, 256, (24, 40, 3), np.uint8)
FORMATS = ["JPEG", "PNG", "BMP", "GIF", "WEBP", "TIFF", "PPM", "AVIF"]


def saved(pixels, kind="PNG", **options):
    file = io.BytesIO()
    image = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
    image.save(file, kind, **options)
    return file.getvalue()


def turned(orientation):
    exif = Image.Exif()
    exif[274] = orientation
    return exif


def test_a_path_in_any_script_and_bytes_give_the_same_pixels(tmp_path):
    path = tmp_path / "번호판 é (2).PNG"
    path.write_bytes(saved(NOISE))
    for source in (path, str(path), path.read_bytes()):
        np.testing.assert_array_equal(load_image(source), NOISE, strict=True)


UPRIGHT = {
    **dict.fromkeys((0, 1, 9), NOISE),
    2: NOISE[:, ::-1],
    3: NOISE[::-1, ::-1],
    4: NOISE[::-1],
    5: np.rot90(NOISE)[::-1],
    6: np.rot90(NOISE, -1),
    7: np.rot90(NOISE, -1)[::-1],
    8: np.rot90(NOISE),
}


@pytest.mark.parametrize("orientation", UPRIGHT)
def test_a_file_and_a_pil_image_are_turned_upright(orientation):
    for kind in ["PNG", "WEBP", *["TIFF"] * (1 <= orientation <= 8)]:
        data = saved(NOISE, kind, exif=turned(orientation), lossless=True)
        for image in data, Image.open(io.BytesIO(data)):
            np.testing.assert_array_equal(load_image(image), UPRIGHT[orientation])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_the_header_gives_the_size_and_the_time(kind):
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x9003] = "2024:03:09 14:05:00"
    data = saved(NOISE, kind, exif=exif.tobytes())
    assert (pixel_count(data), capture_time(data)) == (960, datetime(2024, 3, 9, 14, 5))
    assert (pixel_count(b"junk"), capture_time(saved(NOISE, kind))) == (0, None)


def test_broken_metadata_does_not_cost_the_picture():
    np.testing.assert_array_equal(load_image(saved(NOISE, exif=b"Exif\0\0nonsense")), NOISE)


@pytest.mark.parametrize("shape", [(1, 1), (1, 65_535), (65_535, 1), (700, 301)])
@pytest.mark.parametrize("channels", [(), (3,), (4,)])
def test_tiny_thin_and_many_stripped_images(shape, channels):
    grey = np.random.default_rng(1).integers(0, 256, shape, np.uint8)
    layers = [grey, grey, grey, np.full_like(grey, 255)]
    pixels = np.dstack(layers[: channels[0]]) if channels else grey
    np.testing.assert_array_equal(load_image(saved(pixels)), np.dstack(layers[:3]))


def test_sixteen_bits_keep_their_range():
    image = load_image(saved(np.array([[0, 200, 1000]], np.uint16)))
    assert image[0, :, 0].tolist() == [0, 51, 255]


@pytest.mark.parametrize("suffix", [".png", ".tif", ".pnm"])
@pytest.mark.parametrize("channels", [0, slice(3)], ids=["grey", "colour"])
@pytest.mark.parametrize("hot", [0, 65_535])
def test_ten_bits_in_sixteen_fill_the_range_despite_a_hot_pixel(suffix, channels, hot):
    values = NOISE.astype(np.uint16) * 4
    values[5:8, 5:8], values[0, 9] = 1020, hot
    data = cv2.imencode(suffix, values[..., ::-1][..., channels])[1].tobytes()
    expected = (values // 4).clip(max=255)
    np.testing.assert_array_equal(
        load_image(data), expected[..., [2] * 3] if channels == 0 else expected
    )


def test_sixteen_bit_colour_is_turned_upright():
    exif = np.frombuffer(turned(6).tobytes().removeprefix(b"Exif\0\0"), np.uint8)
    values = NOISE[..., ::-1].astype(np.uint16) * 4
    data = cv2.imencodeWithMetadata(".png", values, [cv2.IMAGE_METADATA_EXIF], [exif])[1]
    np.testing.assert_array_equal(load_image(data.tobytes()), UPRIGHT[6])


def test_a_small_bright_plate_at_night_keeps_its_greys():
    night = np.full((600, 800), 20, np.uint16)
    night[300:310, 400:430], night[302:308, 410:412] = 1020, 400
    assert np.unique(load_image(saved(night))).tolist() == [5, 100, 255]


BLACK, WHITE = (0, 0, 0, 255), (255, 255, 255, 255)


@pytest.mark.parametrize("hidden", [0, 255])
@pytest.mark.parametrize(
    ("ink", "plate"),
    [(BLACK, None), (WHITE, None), (BLACK, WHITE), (WHITE, BLACK), (BLACK, (255, 255, 255, 3))],
)
def test_characters_stand_out_whatever_is_transparent(ink, plate, hidden):
    pixels = np.full((60, 120, 4), (hidden, hidden, hidden, 0), np.uint8)
    if plate:
        pixels[10:50, 10:110] = plate
    pixels[20:40, 30:36] = ink
    for image in (load_image(saved(pixels)), load_image(pixels)):
        assert (image[30, 32, 0], image[30, 50, 0]) == (ink[0], 255 - ink[0])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"", "empty"),
        (b"plate,text\n", "not an image"),
        (saved(NOISE, "JPEG")[:-300], "cut short"),
        (saved(NOISE)[:-300], "cut short"),
        (saved(NOISE, "EPS"), "not an image"),
        (b"P5 65536 1 255 ", "a side of over 65,535"),
        ("no such file.png", "cannot be opened"),
        (".", "cannot be opened"),
        (None, "a path, bytes"),
    ],
    ids=range(9),
)
def test_a_bad_file_gets_its_cause(source, message):
    with pytest.raises(InputError, match=message):
        load_image(source)


def test_a_file_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(loading, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(InputError, match="over 1 MB"):
        load_image(saved(NOISE) + bytes(2**20))


@pytest.mark.parametrize("brands", [b"heic\0\0\0\0mif1heic", b"mif1\0\0\0\0mif1heic"])
def test_without_the_extra_a_heic_photo_names_it(monkeypatch, brands):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(InputError, match='the "heic" extra'):
        load_image(b"\0\0\0\x18ftyp" + brands)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", FORMATS)
def test_damaged_files_give_pixels_or_an_input_error(kind):
    rng = np.random.default_rng(0)
    data = np.frombuffer(saved(NOISE, kind, exif=turned(6)), np.uint8)
    for trial in range(300):
        damaged = data[: rng.integers(1, len(data))].copy() if trial % 3 == 0 else data.copy()
        places = rng.integers(0, min(len(damaged), rng.choice([200, len(data)])), trial % 4)
        damaged[places] = rng.integers(0, 256, len(places))
        with contextlib.suppress(InputError):
            image = load_image(damaged.tobytes())
            assert image.dtype == np.uint8 and image.shape[2] == 3 and image.size


def test_threads_get_their_own_pixels_and_leave_the_warning_filters_alone():
    files = [saved(NOISE + n, kind) for n in range(20) for kind in ("JPEG", "PNG", "WEBP")]
    filters = list(warnings.filters)
    with ThreadPoolExecutor(8) as pool:
        for image, file in zip(list(pool.map(load_image, files)), files, strict=True):
            np.testing.assert_array_equal(image, load_image(file))
    assert warnings.filters == filters


def test_the_hosts_own_guard_against_huge_images_stays_on(monkeypatch):
    code = (
        "import warnings, cv2, PIL.Image; before = list(warnings.filters); "
        "from efslp import load_image; assert warnings.filters == before"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 900)
    with warnings.catch_warnings(action="error"), pytest.raises(InputError, match="limit of 900"):
        load_image(saved(NOISE))


UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9, 2 * 10**9))
from efslp import InputError, load_image
for file in sys.argv[1:]:
    try:
        print(load_image(file).shape)
    except InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
def test_108_megapixels_load_and_more_are_refused_within_2_gb(tmp_path):
    photo = saved(Image.new("RGB", (12_000, 9_000), "green"), "JPEG", exif=turned(6))
    size = (9_000 << 16 | 12_000).to_bytes(4)
    sizes = [size, (12_000 << 16 | 12_000).to_bytes(4), (60_000 << 16 | 60_000).to_bytes(4)]
    files = [tmp_path / f"{number}.jpg" for number in range(3)]
    for file, claimed in zip(files, sizes, strict=True):
        file.write_bytes(photo.replace(size, claimed, 1))
    run = subprocess.run(
        [sys.executable, "-c", UNDER_A_CAP, *files], capture_output=True, text=True
    )
    loaded, *refused = run.stdout.splitlines()
    assert (loaded, run.returncode) == ("(12000, 9000, 3)", 0)
    assert [line[:33] for line in refused] == ["The image has over 130 megapixels"] * 2
