"""Set a row of a plate's characters on a canvas. Shades run from 0 (ink) to 1 (ground)."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from efslp.imaging.oriented import PITCH
from efslp.plates.alphabet import PROVINCES, UMLAUTS, UNKNOWN
from efslp.plates.building.render import clutter
from efslp.plates.building.render.canvas import stamp
from efslp.plates.building.render.clutter import BOTTOM, TEXT_HEIGHT, TOP
from efslp.plates.building.render.glyphs import FACE_COUNT, Glyphs, shape_of

CELL = 2 * PITCH
OTHER_ACCENTS = "ČŠŽÅÉÑ"
SEPARATOR = " "  # a space, a dash, a seal, an emblem or a sticker
PLAIN_SEPARATOR = "-"  # a space, a dash or a dot


@dataclass(frozen=True)
class Glyph:
    shape: str
    ink: np.ndarray
    box: tuple[float, float, float, float]


@dataclass(frozen=True)
class Lettering:
    """What all the characters of one plate have in common."""

    face: int
    zero_width: float
    fixed_pitch: bool
    widest: float
    has_small_characters: bool  # as Russian plates have

    @classmethod
    def any(cls, rng: np.random.Generator) -> Lettering:
        zero_width = CELL * rng.uniform(0.68, 0.91)
        widest = zero_width * rng.uniform(1.1, 1.8)
        face = int(rng.integers(FACE_COUNT))
        return cls(face, zero_width, rng.random() < 0.65, widest, rng.random() < 0.04)

    @property
    def gap(self) -> float:
        return CELL - self.zero_width


def set_row(
    rng: np.random.Generator,
    glyphs: Glyphs,
    lettering: Lettering,
    canvas: np.ndarray,
    text: Sequence[str],
    x: float,
) -> tuple[list[Glyph], float]:
    """Lay out a text from x on, drawing its separators. Return its glyphs and where it ends.

    UNKNOWN in the text stands for a character of another script.
    """
    row, gap = [], lettering.gap
    for character in text:
        if x > canvas.shape[1] - 150:
            break
        if character in (SEPARATOR, PLAIN_SEPARATOR):
            is_plain = character == PLAIN_SEPARATOR
            x += (
                clutter.separator(rng, glyphs, canvas, x + gap / 2, is_plain)
                + gap
                + rng.uniform(0, 4)
            )
            continue
        if character == UNKNOWN:
            glyph, advance = _foreign(rng, glyphs, lettering)
        elif character.isascii() or character in UMLAUTS + OTHER_ACCENTS:
            glyph, advance = _latin(rng, glyphs, lettering, character)
        elif character in PROVINCES:
            glyph, advance = _province(rng, glyphs, lettering, character)
        else:
            glyph, advance = _hangul(rng, glyphs, lettering, character)
        left, top, width, height = glyph.box
        box = (x + left + (advance - width) / 2, top + rng.normal(0, 0.4), width, height)
        row.append(Glyph(glyph.shape, glyph.ink, box))
        x += advance + 2 * left
    return row, x


def emboss(rng: np.random.Generator, canvas: np.ndarray, row: list[Glyph]) -> None:
    """Stamp the characters, some with the shadow and the gleam of raised metal."""
    layers = [(0.0, 0.0, 0.0)]
    if rng.random() < 0.35:
        dx, dy = rng.normal(0, 1.6, 2)
        layers = [(dx, dy, rng.uniform(0.1, 0.8)), (-dx, -dy, rng.uniform(1, 1.4)), *layers]
    cover = np.zeros_like(canvas)
    for glyph in row:
        stamp(cover, glyph.ink, glyph.box, 1)
    for dx, dy, shade in layers:
        canvas += (shade - canvas) * np.roll(cover, (round(dy), round(dx)), (0, 1))


# Each of these returns a glyph and how far it advances. The x of its box is spare space around it.
def _latin(
    rng: np.random.Generator, glyphs: Glyphs, lettering: Lettering, character: str
) -> tuple[Glyph, float]:
    zero, top, height = glyphs.character(lettering.face, "0"), float(TOP), float(TEXT_HEIGHT)
    if character.isascii():
        ink = glyphs.character(lettering.face, character)
        shape, width = shape_of(character, ink), lettering.zero_width * ink.shape[1] / zero.shape[1]
    else:
        ink, taller = glyphs.accented(rng, character)
        shape = character if character in UMLAUTS else UNKNOWN
        width = lettering.zero_width * rng.uniform(0.95, 1.25)
        height *= max(taller, 1) if rng.random() < 0.8 else 1
        top = BOTTOM - height
    if width > lettering.zero_width:
        width = min(width, CELL - 2.5 if lettering.fixed_pitch else lettering.widest)
    if character == "Q":
        height *= np.clip(len(ink) / len(zero), 1, 1.15)
    if lettering.has_small_characters and rng.random() < 0.45:
        height *= rng.uniform(0.74, 0.86)
        top += (TEXT_HEIGHT - height) * (character.isalpha() or rng.random() < 0.3)
    advance = CELL if lettering.fixed_pitch else width + lettering.gap + 2 * (character in "1I")
    return Glyph(shape, ink, (0, top, width, height)), advance


def _foreign(rng: np.random.Generator, glyphs: Glyphs, lettering: Lettering) -> tuple[Glyph, float]:
    """Made to fit a plate's cell, or about as print has it."""
    ink = glyphs.foreign(rng)
    if rng.random() < 0.5:
        top, height = float(TOP), float(TEXT_HEIGHT)
        width = lettering.zero_width * rng.uniform(0.85, 1.2)
    else:
        height = TEXT_HEIGHT * rng.uniform(0.8, 1.2)
        width = min(height * ink.shape[1] / len(ink) * rng.uniform(0.6, 1), 72)
        top = TOP + (TEXT_HEIGHT - height) * rng.uniform(0.3, 1)
    advance = max(width + lettering.gap, CELL * lettering.fixed_pitch)
    return Glyph(UNKNOWN, ink, (0, top, width, height)), advance


def _province(
    rng: np.random.Generator, glyphs: Glyphs, lettering: Lettering, character: str
) -> tuple[Glyph, float]:
    width = CELL * (rng.uniform(0.7, 0.92) if rng.random() < 0.8 else rng.uniform(0.9, 1.3))
    height = TEXT_HEIGHT * rng.uniform(0.92, 1.08)
    top = TOP + (TEXT_HEIGHT - height) / 2 + rng.normal(0, 0.8)
    glyph = Glyph(character, glyphs.character(lettering.face, character), (0, top, width, height))
    return glyph, width + rng.uniform(3, 10)


def _hangul(
    rng: np.random.Generator, glyphs: Glyphs, lettering: Lettering, syllables: str
) -> tuple[Glyph, float]:
    ink, *below = (glyphs.character(lettering.face, syllable) for syllable in syllables)
    if below:
        upper, lower = (cv2.resize(each, (56, 40)) for each in (ink, *below))
        ink = np.vstack([upper, np.zeros((7, 56), np.uint8), lower])
    width = CELL * rng.uniform(0.72, 1.2)
    share = rng.uniform(0.85, 1.05) if rng.random() < 0.75 else rng.uniform(0.62, 0.9)
    top = TOP + TEXT_HEIGHT * (1 - share) * rng.uniform(0.1, 0.8)
    space = rng.uniform(0, 7) * (rng.random() < 0.5)
    return Glyph(syllables, ink, (space, top, width, TEXT_HEIGHT * share)), width + rng.uniform(
        3, 12
    )
