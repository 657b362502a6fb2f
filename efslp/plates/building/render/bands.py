"""Training bands: a row of a plate as the reader would straighten it, a little wrongly."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from efslp.imaging.oriented import BAND_HEIGHT
from efslp.plates import alphabet
from efslp.plates.building.render import clutter
from efslp.plates.building.render.camera import photograph
from efslp.plates.building.render.clutter import BOTTOM, HEIGHT, TEXT_HEIGHT, TOP
from efslp.plates.building.render.glyphs import Glyphs
from efslp.plates.building.render.lettering import (
    OTHER_ACCENTS,
    SEPARATOR,
    Glyph,
    Lettering,
    emboss,
    set_row,
)

_WIDTH = 560
_OTHER_SCRIPTS, _ACCENTED = 0.11, 0.014  # shares of the characters
_COVERED, _CUT_OFF = 0.12, 0.12  # shares of the bands
_NARROWEST_CUT = 16  # A narrower character, such as a 1, is either in the picture or out of it.
# Characters that are easily confused come up more often.
_LATIN = list(alphabet.DIGITS * 2 + alphabet.LETTERS + "1IIBDDGQQMWNH")


@dataclass(frozen=True)
class Band:
    grey: np.ndarray
    shapes: list[str]
    places: np.ndarray  # a row for each shape: its centre's x, its top and its bottom
    slant: float  # how far x moves for each pixel down a stroke


def render_band(rng: np.random.Generator, glyphs: Glyphs) -> Band:
    canvas = clutter.ground(rng, glyphs, _WIDTH)
    start = rng.uniform(35, 75)
    text = [_now_and_then_another(rng, character) for character in _text(rng)]
    row, end = set_row(rng, glyphs, Lettering.any(rng), canvas, text, start)
    clutter.small_print(rng, glyphs, canvas)
    emboss(rng, canvas, row)
    if rng.random() < _COVERED:
        hidden = rng.integers(len(row))
        clutter.cover(rng, canvas, row[hidden].box)
        row[hidden] = replace(row[hidden], shape=alphabet.COVERED)
    canvas = canvas[:, : round(end + rng.uniform(35, 75))].copy()
    if rng.random() < 0.09:
        clutter.dealer_frame(rng, glyphs, canvas)
    if rng.random() < 0.8:
        clutter.frame(rng, canvas, start, end)
    if rng.random() < 0.2:
        canvas = _cut_close(rng, canvas, start, end)
    if rng.random() < _CUT_OFF:
        _cut_through(rng, canvas, row)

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
    if kind < 0.62:
        text = some(_LATIN, int(rng.integers(6, 10)))
        for _ in range(rng.choice([0, 1, 1, 2, 3])):
            text.insert(rng.integers(len(text) + 1), SEPARATOR)
        return text
    if kind < 0.77:
        first, *others = some(alphabet.PROVINCES, 4)
        rest = [*some(_LATIN, 2), *others]
        return [first, *some(alphabet.LETTERS), SEPARATOR, *rng.permutation(rest).tolist()]
    digits, syllables = alphabet.DIGITS, alphabet.SYLLABLES + alphabet.MILITARY_SYLLABLES
    if kind < 0.8:
        return [*some(alphabet.REGIONS)[0], *some(digits, 2), *some(alphabet.REGIONS)[0]]
    head = some(alphabet.REGIONS) if kind < 0.87 else some(syllables)
    return [*head, *some(digits, 2), *some(syllables), *some(digits, 2), *some(syllables, 2)]


def _now_and_then_another(rng: np.random.Generator, character: str) -> str:
    chance = rng.random()
    if character == SEPARATOR or chance > _OTHER_SCRIPTS + _ACCENTED:
        return character
    accented = alphabet.UMLAUTS * 6 + OTHER_ACCENTS
    return alphabet.UNKNOWN if chance > _ACCENTED else accented[rng.integers(len(accented))]


def _cut_through(rng: np.random.Generator, canvas: np.ndarray, row: list[Glyph]) -> None:
    """End the picture inside the first or the last character. The reader repeats the last pixel."""
    place = int(rng.choice([0, -1]))
    x, top, width, height = row[place].box
    if width < _NARROWEST_CUT:
        return
    shown = width * rng.uniform(0.2, 0.7)
    edge = round(x + shown if place else x + width - shown)
    canvas[:, slice(edge, None) if place else slice(edge)] = canvas[:, [edge]]
    # The somas learn to find it just inside the picture.
    centre = edge - 4 if place else edge + 4
    row[place] = Glyph(alphabet.CUT_OFF, row[place].ink, (centre, top, 0, height))


def _cut_close(
    rng: np.random.Generator, canvas: np.ndarray, start: float, end: float
) -> np.ndarray:
    """Imitate a tight crop, beyond which the reader repeats the last pixel."""
    margins = rng.exponential(6, 4) - (2, 2, 4, 4)
    rows = np.clip(np.arange(HEIGHT), TOP - round(margins[0]), BOTTOM + round(margins[1]))
    columns = np.clip(
        np.arange(canvas.shape[1]), round(start - margins[2]), round(end + margins[3])
    )
    return canvas[rows][:, columns]


def _straightened_badly(rng: np.random.Generator, canvas: np.ndarray, row: list[Glyph]) -> Band:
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
