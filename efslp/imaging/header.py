"""What an image file says of itself, without decoding it. Loading reports any damage."""

from contextlib import suppress
from datetime import datetime

from PIL import ExifTags, Image

from efslp.imaging.loading import open_image


def pixel_count(data: bytes) -> int:
    """0 for a file that cannot be opened."""
    with suppress(Exception), open_image(data) as image:
        return image.width * image.height
    return 0


def capture_time(data: bytes) -> datetime | None:
    """When the photo was taken, by the camera's clock."""
    with suppress(Exception), open_image(data) as image:
        exif = Image.Image.getexif(image)  # A PNG's own method would decode all of it.
        taken = exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal]
        return datetime.strptime(taken.strip("\0 "), "%Y:%m:%d %H:%M:%S")
    return None
