"""Training bands: a row of a plate as the reader would straighten it, a little wrongly."""

from dataclasses import dataclass

import cv2
import numpy as np

from efslp.imaging.oriented import BAND_HEIGHT, PITCH
from efslp.plates import alphabet
from efslp.plates.building.render import clutter
from efslp.plates.building.render.camera import photograph
from efslp.plates.building.render.canvas import stamp
from efslp.plates.building.render.clutter import BOTTOM, HEIGHT, TEXT_HEIGHT, TOP
from efslp.plates.building.render.glyphs import FACE_COUNT, Glyphs, shape_of

_WIDTH = 560
_PITCH = 2 * PITCH
_OTHER_SCRIPTS = 0.14  # the share of characters
# Characters that are easily confused come up more often.
_LATIN = list(alphabet.DIGITS * 2 + alphabet.LETTERS + "1IIBDDGQQMWNH")


@dataclass(frozen=True)
class Band:
    grey: np.ndarray
    shapes: list[str]  # NO_CHARACTER for a character of another script
    places: np.ndarray  # a row for each shape: its centre's x, its top and its bottom
    slant: float  # how far x moves for each pixel down a stroke


@dataclass(frozen=True)
class _Glyph:
    shape: str
    ink: np.ndarray
    box: tuple[float, float, float, float]


def render_band(rng: np.random.Generator, glyphs: Glyphs) -> Band:
    canvas = clutter.ground(rng, glyphs, _WIDTH)
    start = rng.uniform(35, 75)
    row, end = _set_row(rng, glyphs, canvas, start)
    clutter.small_print(rng, glyphs, canvas)
    _emboss(rng, canvas, row)
    canvas = canvas[:, : round(end + rng.uniform(35, 75))].copy()
    if rng.random() < 0.09:
        clutter.dealer_frame(rng, glyphs, canvas)
    if rng.random() < 0.8:
        clutter.frame(rng, canvas, start, end)
    if rng.random() < 0.15:
        canvas = _cut_close(rng, canvas, start, end)

    kind = rng.random()
    if kind < 0.05:
        canvas, row = 1 - canvas, []  # the wrong polarity
    elif kind < 0.11:
        canvas, row = clutter.bodywork(rng, canvas.shape[1]), []
    return _straightened_badly(rng, canvas, row)


def _text(rng: np.random.Generator) -> list[str]:
    """Characters and stacked regions, with a space wherever a separator goes."""

    def some(choices: str | list[str] | tuple[str, ...], count: int = 1) -> list[str]:
        return [choices[i] for i in rng.integers(len(choices), size=count)]

    kind = rng.random()
    if kind < 0.72:
        text = some(_LATIN, int(rng.integers(5, 9)))
        for _ in range(rng.choice([0, 1, 1, 2, 3])):
            text.insert(rng.integers(len(text) + 1), " ")
        return text
    digits, syllables = alphabet.DIGITS, alphabet.SYLLABLES
    if kind < 0.75:
        return [*some(alphabet.REGIONS)[0], *some(digits, 2), *some(alphabet.REGIONS)[0]]
    head = some(alphabet.REGIONS) if kind < 0.83 else some(syllables)
    return head + some(digits, 2) + some(syllables) + some(digits, 2) + some(syllables)


def _set_row(
    rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray, x: float
) -> tuple[list[_Glyph], float]:
    """Lay out a text from x on, drawing its separators. Return its glyphs and where it ends."""
    face = int(rng.integers(FACE_COUNT))
    zero_width = _PITCH * rng.uniform(0.68, 0.91)
    zero = glyphs.character(face, "0")
    gap, fixed_pitch = _PITCH - zero_width, rng.random() < 0.65
    has_small_characters = rng.random() < 0.04  # as Russian plates have
    widest = zero_width * rng.uniform(1.1, 1.8)
    row = []
    for character in _text(rng):
        if x > _WIDTH - 150:
            break
        if character == " ":
            x += clutter.separator(rng, glyphs, canvas, x + gap / 2) + gap + rng.uniform(0, 4)
            continue
        top, height = TOP + rng.normal(0, 0.4), float(TEXT_HEIGHT)
        if rng.random() < _OTHER_SCRIPTS:
            character, ink = alphabet.NO_CHARACTER, glyphs.foreign(rng)
            top, width, height = _foreign_place(rng, ink, zero_width)
            advance = max(width + gap, _PITCH * fixed_pitch)
        elif character.isascii():
            ink = glyphs.character(face, character)
            width = zero_width * ink.shape[1] / zero.shape[1]
            if width > zero_width:
                width = min(width, _PITCH - 2.5 if fixed_pitch else widest)
            if character == "Q":
                height *= np.clip(len(ink) / len(zero), 1, 1.15)
            if has_small_characters and rng.random() < 0.45:
                height *= rng.uniform(0.74, 0.86)
                top += (TEXT_HEIGHT - height) * (character.isalpha() or rng.random() < 0.3)
            advance = _PITCH if fixed_pitch else width + gap + 2 * (character in "1I")
        else:
            ink = _stacked([glyphs.character(face, syllable) for syllable in character])
            width = _PITCH * rng.uniform(0.72, 1.2)
            advance = width + rng.uniform(3, 12)
            height *= rng.uniform(0.85, 1.05) if rng.random() < 0.75 else rng.uniform(0.62, 0.9)
            top += (TEXT_HEIGHT - height) * rng.uniform(0.1, 0.8)
        box = (x + (advance - width) / 2, top, width, height)
        row.append(_Glyph(shape_of(character, ink), ink, box))
        x += advance + (not character.isascii()) * rng.choice([0, rng.uniform(0, 22)])
    return row, x


def _foreign_place(
    rng: np.random.Generator, ink: np.ndarray, zero_width: float
) -> tuple[float, float, float]:
    """The top, width and height: made to fit a plate's cell, or about as print has them."""
    if rng.random() < 0.5:
        return TOP, zero_width * rng.uniform(0.85, 1.2), TEXT_HEIGHT
    height = TEXT_HEIGHT * rng.uniform(0.8, 1.2)
    width = min(height * ink.shape[1] / len(ink) * rng.uniform(0.6, 1), 72)
    return TOP + (TEXT_HEIGHT - height) * rng.uniform(0.3, 1), width, height


def _stacked(inks: list[np.ndarray]) -> np.ndarray:
    if len(inks) == 1:
        return inks[0]
    upper, lower = (cv2.resize(ink, (56, 40)) for ink in inks)
    return np.vstack([upper, np.zeros((7, 56), np.uint8), lower])


def _emboss(rng: np.random.Generator, canvas: np.ndarray, row: list[_Glyph]) -> None:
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


def _cut_close(
    rng: np.random.Generator, canvas: np.ndarray, start: float, end: float
) -> np.ndarray:
    """Imitate a tight crop, beyond which the reader repeats the last pixel."""
    margins = rng.exponential(6, 4) - 2
    rows = np.clip(np.arange(HEIGHT), TOP - round(margins[0]), BOTTOM + round(margins[1]))
    columns = np.clip(
        np.arange(canvas.shape[1]), round(start - margins[2]), round(end + margins[3])
    )
    return canvas[rows][:, columns]


def _straightened_badly(rng: np.random.Generator, canvas: np.ndarray, row: list[_Glyph]) -> Band:
    error = rng.normal(0, 2.1 if rng.random() < 0.25 else 0.9, 5).clip(-4, 4)
    stretch, scale = np.exp(0.07 * error[0]), np.exp(0.045 * error[1])
    slant, slope, shift = 0.05 * error[2], 0.005 * error[3], 1.5 * error[4]
    size = (round(canvas.shape[1] * stretch / 2), BAND_HEIGHT)
    linear = np.array([[stretch, slant * scale], [slope, scale]])
    offset = np.add(size, (0, shift)) - linear @ (canvas.shape[1] / 2, HEIGHT / 2)
    warp = np.column_stack([linear, offset])
    canvas = cv2.warpAffine(
        canvas, warp, (2 * size[0], 2 * size[1]), borderMode=cv2.BORDER_REPLICATE
    )

    centres = np.array([(g.box[0] + g.box[2] / 2, HEIGHT / 2, 1) for g in row]).reshape(-1, 3)
    x, y = warp @ centres.T / 2
    half = scale * TEXT_HEIGHT / 4
    places = np.column_stack([x, y - half, y + half])
    return Band(photograph(rng, canvas, size), [glyph.shape for glyph in row], places, slant)
