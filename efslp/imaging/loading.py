"""Turn an image into upright RGB pixels."""

import io
import os
import re
from importlib.util import find_spec

import cv2
import numpy as np
from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError
lazy from pillow_heif import register_heif_opener

from efslp.errors import InputError
from efslp.files import Source, read_bytes

MAX_PIXELS = 130_000_000
MAX_SIDE = 65_535
MAX_FILE_BYTES = 200 * 2**20
SUFFIXES: tuple[str, ...] = ("avif", "bmp", "gif", "heic", "heif", "jfif", "jpeg", "jpg", "mpo")
SUFFIXES += ("pgm", "png", "ppm", "tif", "tiff", "webp")

# Named, because some of Pillow's other decoders start outside programs.
_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "WEBP", "TIFF", "PPM", "AVIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis")
_STRIP_PIXELS = 2**16
# How Pillow names 16 bits a channel: in a PNG or TIFF by the byte order, in a PPM by the top value.
_SIXTEEN_BITS = re.compile(r";16[BLN]|\b65535\b")


def load_image(source: Source | Image.Image | np.ndarray) -> np.ndarray:
    """A path, bytes, a PIL image or an array as an upright RGB uint8 array, or InputError."""
    if isinstance(source, str | bytes | bytearray | memoryview | os.PathLike):
        return _from_file(source)
    if isinstance(source, Image.Image):
        try:
            return _to_rgb(_turn_upright(source.copy()))
        except (OSError, ValueError) as error:
            raise InputError(f"The PIL image cannot be read: {error}.") from error
    if not isinstance(source, np.ndarray) or source.dtype != np.uint8:
        raise InputError("An image must be a path, bytes, a PIL image or a uint8 array.")
    if source.size == 0 or source.ndim < 2 or source.shape[2:] not in ((), (3,), (4,)):
        raise InputError(f"An image must be grey, RGB or RGBA, not of shape {source.shape}.")
    if source.shape[2:] == (3,):
        return np.ascontiguousarray(source)
    return _to_rgb(Image.fromarray(source))


def _from_file(source: Source) -> np.ndarray:
    data = read_bytes(source, MAX_FILE_BYTES)
    try:
        with open_image(data) as image:
            if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
                raise Image.DecompressionBombError
            return _to_rgb(_turn_upright(_decoded(image, data)))
    except InputError:
        raise
    except UnidentifiedImageError:
        raise InputError("This is not an image, or not in a format that can be read.") from None
    except Image.DecompressionBombError:
        limits = f"{MAX_PIXELS // 10**6} megapixels, or a side of over {MAX_SIDE:,} pixels"
        raise InputError(f"The image has over {limits}.") from None
    except Image.DecompressionBombWarning as error:  # The host program has made it an error.
        raise InputError(str(error)) from None
    except MemoryError:
        raise InputError("There is not enough memory for this image.") from None
    except Exception as error:  # Each decoder fails on a damaged file in its own way.
        raise InputError("The image is damaged or cut short, or of a rare kind.") from error


def open_image(data: bytes) -> ImageFile.ImageFile:
    """Read the header only. Pillow's errors are the caller's to handle."""
    if data[4:8] != b"ftyp" or not any(brand in data[8:40] for brand in _HEIC_BRANDS):
        return Image.open(io.BytesIO(data), formats=_FORMATS)
    if not find_spec("pillow_heif"):
        raise InputError('HEIC photos need the "heic" extra: pip install ".[heic]"')
    register_heif_opener()
    return Image.open(io.BytesIO(data), formats=["HEIF"])


def _decoded(image: ImageFile.ImageFile, data: bytes) -> Image.Image:
    """Of 16-bit colour Pillow keeps the upper 8 bits, which a 10-bit camera leaves nearly black."""
    deep = any(_SIXTEEN_BITS.search(str(tile.args)) for tile in image.tile)
    image.load()
    if not deep or image.mode not in ("RGB", "RGBA"):
        return image
    values = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    assert values is not None
    colour = Image.fromarray(_to_eight_bits(values[..., 2::-1]))
    if image.has_transparency_data:
        colour.putalpha(Image.fromarray(_to_eight_bits(values[..., 3])))
    colour.info = image.info
    return colour


def _turn_upright(image: Image.Image) -> Image.Image:
    try:
        ImageOps.exif_transpose(image, in_place=True)
    except MemoryError:
        raise
    except Exception:  # Broken metadata is no reason to refuse sound pixels.
        pass
    return image


def _to_rgb(image: Image.Image) -> np.ndarray:
    """Convert strip by strip, which stays in the cache and makes no spare copy of a large photo."""
    if image.mode.startswith(("I", "F")):
        image = _deep_grey(image)
    ground = _contrasting_ground(image) if image.has_transparency_data else None
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    step = _STRIP_PIXELS // image.width + 1
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(top + step, image.height)))
        if ground:
            strip = Image.alpha_composite(
                Image.new("RGBA", strip.size, ground), strip.convert("RGBA")
            )
        pixels[top : top + step] = np.asarray(
            strip if strip.mode == "RGB" else strip.convert("RGB")
        )
    return pixels


def _deep_grey(image: Image.Image) -> Image.Image:
    values = np.asarray(image).astype(np.float32)
    clear = values == image.info["transparency"] if "transparency" in image.info else None
    np.nan_to_num(values, copy=False, posinf=0).clip(min=0, out=values)
    grey = Image.fromarray(_to_eight_bits(values))
    if clear is not None:
        grey.putalpha(Image.fromarray(~clear).convert("L"))
    return grey


def _to_eight_bits(values: np.ndarray) -> np.ndarray:
    """Make the brightest value white, since cameras often fill only 10 or 12 of the 16 bits.

    A sensor's hot pixels do not count. They stand alone, so the median filter removes them. A
    percentile would also remove a small, bright plate in a photo taken at night.
    """
    brightest_patch = float(cv2.medianBlur(values, 3).max()) or float(values.max())
    white = float(values.max(where=values <= 2 * brightest_patch, initial=0))
    return cv2.convertScaleAbs(values, alpha=255 / (white or 1))


def _contrasting_ground(image: Image.Image) -> str:
    """Light content goes on black and dark content on white, so that neither disappears."""
    size = (min(image.width, 512), min(image.height, 512))
    sample = image.resize(size, Image.Resampling.NEAREST).convert("RGBA")
    grey, alpha = np.asarray(sample.convert("L")), np.asarray(sample.getchannel("A"))
    solid = grey[alpha >= alpha.max() / 2]
    return "black" if alpha.any() and solid.mean() > 127 else "white"
