"""Rendered plates to practise beside a user's own, so that the reader does not forget them.

Users have no fonts, so these are set in our stroke faces and in the one font that Pillow carries.
"""

import threading
import zlib
from functools import cache

import cv2
import numpy as np
from PIL import ImageFont

from efslp.plates.building.examples import examples
from efslp.plates.building.render.bands import render_band
from efslp.plates.building.render.canvas import trimmed
from efslp.plates.building.render.glyphs import Glyphs
from efslp.plates.building.render.strokes import StrokeFace, can_draw

BANDS = 600
_rendering = threading.Lock()


class _FontFreeGlyphs(Glyphs):
    def _plain(self, font: str, text: str, size: int = 76) -> np.ndarray:
        """A font's name only seeds the weight. A scribble stands for what we cannot draw."""
        rng = np.random.default_rng(zlib.crc32((font + text).encode()))
        if text.isascii():
            mask = _font(size).getmask(text)
            pen = np.ones((round(rng.uniform(0.02, 0.08) * size),) * 2, np.uint8)
            ink = cv2.dilate(np.pad(np.array(mask, np.uint8).reshape(mask.size[::-1]), 6), pen)
        elif can_draw(text):
            ink = StrokeFace(0.9, 0.12, 1, variant=int(rng.integers(1, 99))).draw(text, 56)
        else:
            ink = np.zeros((56, 56), np.uint8)
            points = rng.integers(6, 50, (int(rng.integers(4, 10)), 2), np.int32)
            cv2.polylines(ink, [points], True, 255, int(rng.integers(5, 12)))
        return trimmed(ink)


_font = cache(ImageFont.load_default)


def rendered_patterns() -> tuple[np.ndarray, np.ndarray]:
    """Patterns of the oriented method, in levels, and their shapes. They are always the same."""
    with _rendering:  # A whole class may ask at once.
        return _rendered()


@cache
def _rendered() -> tuple[np.ndarray, np.ndarray]:
    rng, glyphs = np.random.default_rng(0), _FontFreeGlyphs({})
    bands = (render_band(rng, glyphs) for _ in range(BANDS))
    found = [examples(rng, "oriented", b.grey, b.shapes, b.places[:, 0]) for b in bands]
    return np.vstack([e.patterns for e in found]), np.concatenate([e.shapes for e in found])
