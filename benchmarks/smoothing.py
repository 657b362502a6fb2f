"""Time `most_frequent` beside Pillow's ModeFilter, and `load_image` beside a bare decode."""

import io
from functools import partial

import cv2
import numpy as np
from PIL import Image, ImageFilter

from benchmarks.table import Row, cpu_seconds, show
from efslp import load_image, most_frequent


def rows() -> list[Row]:
    """CPU seconds on one thread, the best of three runs."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        cases = [(count, size) for count in (2, 16, 256) for size in (3, 9)]
        return [*(_smoothing(count, size) for count, size in cases), _loading()]
    finally:
        cv2.setNumThreads(threads)


def _smoothing(count: int, size: int) -> Row:
    levels = _picture(1280, 720)[..., 0] // np.uint8(256 // count)
    ours = cpu_seconds(partial(most_frequent, levels, size))
    theirs = cpu_seconds(partial(Image.fromarray(levels).filter, ImageFilter.ModeFilter(size)))
    what = f"most_frequent, 1280x720, {count} levels, window {size}"
    return Row(what, ours, "Pillow's ModeFilter", theirs, 10 if count <= 16 else 1)


def _loading() -> Row:
    file = io.BytesIO()
    Image.fromarray(_picture(4000, 3000)).save(file, "JPEG", quality=90)
    ours = cpu_seconds(lambda: load_image(file.getvalue()))
    bare = cpu_seconds(lambda: Image.open(io.BytesIO(file.getvalue())).load())
    return Row("load_image, 12-megapixel JPEG", ours, "Pillow's bare decode", bare)


def _picture(width: int, height: int) -> np.ndarray:
    """Smooth shapes with grain. It holds every grey, which is the slowest case for us."""
    rng = np.random.default_rng(0)
    shapes = rng.integers(0, 256, (18, 32, 3), np.uint8)
    smooth = cv2.resize(shapes, (width, height), interpolation=cv2.INTER_CUBIC)
    return cv2.add(smooth, rng.integers(0, 8, smooth.shape, np.uint8))


def main() -> None:
    show(rows())
