"""Hundreds of typefaces: open fonts, bent and reweighted, and our own stroke faces."""

from functools import cache

import cv2
import numpy as np

from efslp.plates.alphabet import PROVINCES, STROKE, UMLAUTS
from efslp.plates.building.render import fonts, scripts
from efslp.plates.building.render.canvas import trimmed
from efslp.plates.building.render.strokes import StrokeFace, can_draw

HEIGHT = 56
FACE_COUNT = 900
_OTHER_FACES = 280  # for Hangul and Chinese, which come up too rarely to use more
_FOREIGN_GLYPHS = 20_000
_SYMBOLS = [*range(0x2600, 0x2700), *range(0x1F300, 0x1F500), *range(0x1F680, 0x1F6C0)]
_SYMBOLS += [ord(common) for common in "♿♿♿★♥✋" * 12]


class Glyphs:
    """Draws each glyph once. A face is a number, which seeds all that sets it apart."""

    def __init__(self, files: fonts.FontFiles) -> None:
        self.files = files
        self.character = cache(self._character)
        self.plain = cache(self._plain)
        self._numbered_foreign = cache(self._foreign)

    def emblem(self, rng: np.random.Generator) -> np.ndarray:
        return self.plain(fonts.SYMBOLS, chr(_SYMBOLS[rng.integers(len(_SYMBOLS))]))

    def foreign(self, rng: np.random.Generator) -> np.ndarray:
        """A character of a script that the reader does not know."""
        return self._numbered_foreign(int(rng.integers(_FOREIGN_GLYPHS)))

    def accented(self, rng: np.random.Generator, letter: str) -> tuple[np.ndarray, float]:
        """A letter with its accent, and how many times as tall it is as one without."""
        font = rng.choice(fonts.ACCENTED if letter in UMLAUTS else fonts.ACCENTED[3:])
        ink = self.plain(font, letter)
        return _bent(_reweighted(ink, rng), rng), len(ink) / len(self.plain(font, "0"))

    def small_print(self, rng: np.random.Generator) -> np.ndarray:
        """A line of nonsense, such as stands for a state's or a dealer's name."""
        line = np.random.default_rng(rng.integers(300))
        text = "".join(line.choice(list("aaabcdeeefghiikllmnnooprrssttuvwy    "), 22))
        font = fonts.LATIN[line.integers(len(fonts.LATIN))]
        return self.plain(font, text.upper() if line.random() < 0.6 else text.title(), 28)

    def _plain(self, font: str, text: str, size: int = 76) -> np.ndarray:
        return fonts.draw_text(self.files[font], text, size)

    def _foreign(self, number: int) -> np.ndarray:
        rng = np.random.default_rng(number)
        ink = self.plain(*scripts.any_character(rng))
        # Or else the somas would learn that whatever is drawn with an even pen is ours.
        restyled = _with_an_even_pen if rng.random() < 0.4 else _reweighted
        return _bent(restyled(ink, rng), rng)

    def _character(self, face: int, character: str) -> np.ndarray:
        rng = np.random.default_rng(face)
        is_latin = character.isascii()
        if not is_latin and face >= _OTHER_FACES:
            return self.character(face % _OTHER_FACES, character)
        if character in PROVINCES:
            ink = self.plain(fonts.CHINESE[face % len(fonts.CHINESE)], character)
            # On a plate it is half as wide as in print, but its upright strokes are no thinner.
            ink = cv2.dilate(np.pad(ink, 3), np.ones((1, rng.integers(1, 6))))
            ink = _reweighted(ink, rng, thinnest=150)
        elif face % 2 and can_draw(character):
            width = rng.uniform(0.36, 0.66) if rng.random() < 0.88 else rng.uniform(0.66, 1.1)
            width = width if is_latin else rng.uniform(0.6, 1.2)
            weight = min(rng.uniform(0.08, 0.19), 0.3 * width, 1 if is_latin else 0.14)
            radius = rng.uniform(0.2, 0.8) if is_latin else 1
            ink = StrokeFace(width, weight, radius, rng.uniform(0, 0.9), face).draw(
                character, HEIGHT
            )
        else:
            names = fonts.LATIN if is_latin else fonts.HANGUL
            ink = _reweighted(self.plain(names[face // 2 % len(names)], character), rng)
        return _bent(ink, np.random.default_rng([face, ord(character)]))


def shape_of(character: str, ink: np.ndarray) -> str:
    """The shape that a drawn character has: a 1 or an I may be a bare stroke."""
    if character in ("1", "I") and ink[len(ink) // 2].mean() > 0.66 * 255:
        return STROKE
    return character.replace("O", "0")


def _reweighted(ink: np.ndarray, rng: np.random.Generator, thinnest: int = 125) -> np.ndarray:
    soft = cv2.GaussianBlur(np.pad(ink, 4), (0, 0), rng.uniform(0.8, 1.8)).astype(np.float32)
    ink = np.clip(4 * (soft - rng.uniform(thinnest - 95, thinnest)), 0, 255).astype(np.uint8)
    return trimmed(ink)


def _with_an_even_pen(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Draw a glyph again along the middles of its strokes, as narrow as a plate's."""
    depth = cv2.distanceTransform(np.pad(ink // 128, 1), cv2.DIST_L2, 5)
    ridge = (depth > 0.5 * depth.max()) & (depth > cv2.dilate(depth, np.ones((3, 3))) - 0.7)
    width, radius = min(ink.shape[1] / len(ink), rng.uniform(0.4, 0.9)), rng.uniform(0.045, 0.09)
    size = (max(round(width * HEIGHT), 1), HEIGHT)
    lines = cv2.resize(trimmed(255 * ridge.astype(np.uint8)), size, interpolation=cv2.INTER_AREA)
    ground = np.pad(lines < 40, 8, constant_values=1).astype(np.uint8)
    away = cv2.distanceTransform(ground, cv2.DIST_L2, 5)
    return trimmed(np.clip(255 * (radius * HEIGHT - away), 0, 255).astype(np.uint8))


def _bent(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Move the waist up or down and the middle aside, as designers do."""
    height, width = ink.shape
    x, y = np.linspace(0, 1, width), np.linspace(0, 1, height)
    x = (x + rng.normal(0, 0.02) * np.sin(np.pi * x)) * (width - 1)
    y = (y + rng.normal(0, 0.03) * np.sin(np.pi * y)) * (height - 1)
    columns, rows = np.meshgrid(x.astype(np.float32), y.astype(np.float32))
    return cv2.remap(ink, columns, rows, cv2.INTER_LINEAR)
