"""Turn an image file into upright RGB pixels."""

import io
import warnings

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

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
# What sets each EXIF orientation upright: OpenCV's code for a flip, after a transpose from 5 on.
_FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}

# Pillow warns of odd metadata, and of sizes within our own limit. This is set once, because a
# filter around each call would not be safe in threads.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def load_image(source: Source) -> np.ndarray:
    """Decode a file, or its bytes, into an upright RGB uint8 array, or raise InputError."""
    data = read_bytes(source, MAX_FILE_BYTES)
    formats = _formats_for(data)
    try:
        with Image.open(io.BytesIO(data), formats=formats) as image:
            if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
                raise Image.DecompressionBombError
            image.load()
            pixels, orientation = _to_rgb(image), _orientation(image)
            image.close()  # Frees Pillow's copy of the pixels before we make a turned one.
        return _upright(pixels, orientation)
    except UnidentifiedImageError:
        raise InputError("This is not an image, or not in a format that can be read.") from None
    except Image.DecompressionBombError:
        limits = f"{MAX_PIXELS // 10**6} megapixels, or a side of over {MAX_SIDE:,} pixels"
        raise InputError(f"The image has over {limits}.") from None
    except MemoryError:
        raise InputError("There is not enough memory for this image.") from None
    except Exception as error:  # Each decoder fails on a damaged file in its own way.
        raise InputError("The image is damaged or cut short, or of a rare kind.") from error


def as_rgb(image: np.ndarray) -> np.ndarray:
    """Check an array that a caller gave as an image. Grey and RGBA become RGB."""
    if not isinstance(image, np.ndarray) or image.dtype != np.uint8:
        raise InputError("An image must be a uint8 array, as load_image returns.")
    if image.size == 0 or image.ndim < 2 or image.shape[2:] not in ((), (3,), (4,)):
        raise InputError(f"An image must be grey, RGB or RGBA, not of shape {image.shape}.")
    if image.shape[2:] == (3,):
        return np.ascontiguousarray(image)
    return _to_rgb(Image.fromarray(image))


def _formats_for(data: bytes) -> tuple[str, ...]:
    if data[4:8] != b"ftyp" or not any(brand in data[8:40] for brand in _HEIC_BRANDS):
        return _FORMATS
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        raise InputError('HEIC photos need the "heic" extra: pip install ".[heic]"') from None
    register_heif_opener()
    return ("HEIF",)


def _to_rgb(image: Image.Image) -> np.ndarray:
    """Convert strip by strip, which stays in the cache and makes no spare copy of a large photo."""
    if image.mode.startswith(("I", "F")):
        image = _to_eight_bits(image)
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


def _to_eight_bits(image: Image.Image) -> Image.Image:
    """Scale by the maximum: cameras often fill only 10 or 12 of the 16 bits."""
    values = np.asarray(image).astype(np.float32)
    clear = values == image.info["transparency"] if "transparency" in image.info else None
    np.nan_to_num(values, copy=False, posinf=0).clip(min=0, out=values)
    grey = Image.fromarray(cv2.convertScaleAbs(values, alpha=255 / (float(values.max()) or 1)))
    if clear is not None:
        grey.putalpha(Image.fromarray(~clear).convert("L"))
    return grey


def _contrasting_ground(image: Image.Image) -> str:
    """Light content goes on black and dark content on white, so that neither disappears."""
    size = (min(image.width, 512), min(image.height, 512))
    sample = image.resize(size, Image.Resampling.NEAREST).convert("RGBA")
    grey, alpha = np.asarray(sample.convert("L")), np.asarray(sample.getchannel("A"))
    solid = grey[alpha >= alpha.max() / 2]
    return "black" if alpha.any() and solid.mean() > 127 else "white"


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Broken metadata is no reason to refuse sound pixels.
        return 1


def _upright(pixels: np.ndarray, orientation: int) -> np.ndarray:
    if 5 <= orientation <= 8:
        pixels = cv2.transpose(pixels)
    return cv2.flip(pixels, _FLIPS[orientation], pixels) if orientation in _FLIPS else pixels
