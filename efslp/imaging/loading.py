"""Turn an image file into upright RGB pixels."""

import io
import os
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from efslp.errors import InputError

MAX_PIXELS = 130_000_000
MAX_FILE_BYTES = 200 * 2**20
SUFFIXES = ("avif", "bmp", "gif", "heic", "heif", "jfif", "jpeg", "jpg", "mpo", "pgm", "png")
SUFFIXES += ("ppm", "tif", "tiff", "webp")

# Named, because some of Pillow's other decoders start outside programs.
_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "WEBP", "TIFF", "PPM", "AVIF")
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypheim", b"ftypheis")


def load_image(source: str | os.PathLike[str] | bytes) -> np.ndarray:
    """Decode a file, or its bytes, into an upright RGB uint8 array, or raise InputError."""
    data = bytes(source) if isinstance(source, bytes | bytearray) else _read(Path(source))
    if not data:
        raise InputError("The file is empty.")
    formats = _heic_format() if data[4:12] in _HEIC_BRANDS else _FORMATS
    try:
        # Pillow warns of odd metadata, and of sizes that are within our own limit.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=formats)
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            return np.array(_to_rgb(image))
    except UnidentifiedImageError:
        raise InputError("This is not an image, or not in a format that can be read.") from None
    except Image.DecompressionBombError:
        raise InputError(f"The image has over {MAX_PIXELS // 10**6} megapixels.") from None
    except Exception as error:  # Each decoder fails on a damaged file in its own way.
        raise InputError("The image is damaged or cut short.") from error


def as_rgb(image: np.ndarray) -> np.ndarray:
    """Check an array that a caller gave as an image. Grey and RGBA become RGB."""
    if not isinstance(image, np.ndarray) or image.dtype != np.uint8:
        raise InputError("An image must be a uint8 array, as load_image returns.")
    if image.size == 0 or image.ndim < 2 or image.shape[2:] not in ((), (3,), (4,)):
        raise InputError(f"An image must be grey, RGB or RGBA, not of shape {image.shape}.")
    if image.shape[2:] == (3,):
        return np.ascontiguousarray(image)
    return np.array(_to_rgb(Image.fromarray(image)))


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"The file cannot be opened: {error.strerror}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"The file is over {MAX_FILE_BYTES // 2**20} MB.")
    return data


def _heic_format() -> tuple[str, ...]:
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        raise InputError('HEIC photos need the "heic" extra: pip install ".[heic]"') from None
    register_heif_opener()
    return ("HEIF",)


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        image = _to_eight_bits(image)
    if image.has_transparency_data:
        return _on_contrasting_ground(image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def _to_eight_bits(image: Image.Image) -> Image.Image:
    """Scale by the maximum: cameras often fill only 10 or 12 of the 16 bits."""
    values = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0).clip(min=0)
    clear = values == image.info["transparency"] if "transparency" in image.info else None
    values *= 255 / (values.max() or 1)
    grey = Image.fromarray(values.round().astype(np.uint8))
    if clear is not None:
        grey.putalpha(Image.fromarray(~clear).convert("L"))
    return grey


def _on_contrasting_ground(image: Image.Image) -> Image.Image:
    """Light content goes on black and dark content on white, so that neither disappears."""
    alpha = image.getchannel("A")
    visible = ImageStat.Stat(image.convert("L"), alpha)
    ground = Image.new("RGB", image.size, "black" if visible.mean[0] > 127 else "white")
    ground.paste(image, mask=alpha)
    return ground
