"""Grey crops and photos to fit the doubts on: with a plate, with other text, or both."""

from dataclasses import dataclass

import cv2
import numpy as np

from efslp.plates.alphabet import DIGITS, LETTERS
from efslp.plates.building.render import clutter, fonts
from efslp.plates.building.render.camera import photograph
from efslp.plates.building.render.canvas import fill, stamp
from efslp.plates.building.render.glyphs import Glyphs
from efslp.plates.building.render.plates import RenderedPlate, render_plate

# Shares of the scenes.
_WITHOUT_A_PLATE, _CUT, _UPSIDE_DOWN, _HARSH = 0.1, 0.05, 0.01, 0.25
_ON_ITS_OWN_COLOUR = 0.25
_PHOTO_SIZE = (960, 640)  # Scenes are drawn at twice their size.
# In other text, # is any digit and @ any letter. Words are those of signs, stickers and badges.
_CAPTIONS = (
    *("CAM 0#", "CH0#", "@@@@# CH0#", "Camera #", "@@@@ ##", "@@@# @@@##", "20##/0#/1# 1#:##"),
    *("##.0#.##", "1#:##:##", "0#/1#/20##", "20##-0#-1#", "MAR 1# 20##", "#:## PM", "'9# # ##"),
)
_SIGNS = (
    *("@@@@", "@@@@@", "@@@@@@", "@@@@@@@", "@@@@@ @@@@", "@@@ @@@@@@", "@@@@@", "@@@@@@@@"),
    *("$#,###", "€ ##.###", "£#,#95", "## ### €", "###-####", "0### ######", "##", "###"),
)
_BADGES = ("@@@@@", "@@@@@@", "@@@", "#.# @@@", "@#", "###@", "@ ###", "@@@ ###", "#@#", "@@@@@@@")


@dataclass(frozen=True)
class Scene:
    grey: np.ndarray
    text: str  # of its plate, with UNREAD where nobody could read it; "" if it has none
    outline: np.ndarray  # the plate's corners


def render_scene(rng: np.random.Generator, glyphs: Glyphs, is_photo: bool) -> Scene:
    plate = render_plate(rng, glyphs)
    is_dark = rng.random() < 0.75
    shades, text = plate.shades if is_dark else 1 - plate.shades, plate.text
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * shades.shape[::-1]
    outline = _seen_from_aside(rng, corners)
    if is_photo:
        outline *= rng.uniform(0.6, 1)
        size = np.array(_PHOTO_SIZE)
        outline += size * rng.uniform((0.3, 0.1), (0.7, 0.9))
    else:
        margins = rng.exponential(14, (2, 2)) * rng.choice([0.2, 1]) - 3
        outline += margins[0] - outline.min(axis=0)
        size = (outline.max(axis=0) + margins[1]).astype(int)
    canvas = _surroundings(rng, glyphs, size, is_photo)
    if rng.random() < _ON_ITS_OWN_COLOUR:  # a white plate on a white car
        around = (*outline.min(axis=0) - (90, 25), *np.ptp(outline, axis=0) + np.array([180, 50]))
        fill(canvas, around, is_dark + rng.normal(0, 0.1))
    warp = cv2.getPerspectiveTransform(*np.array([corners, outline], np.float32))
    if rng.random() < _WITHOUT_A_PLATE * (2 if is_photo else 0.3):
        text = ""
    else:
        cv2.warpPerspective(shades, warp, size.tolist(), canvas, borderMode=cv2.BORDER_TRANSPARENT)
    if text and not is_photo and rng.random() < _CUT:
        canvas = _cut(rng, canvas, plate, warp)
        outline = corners / corners.max(axis=0) * canvas.shape[::-1]
    if rng.random() < _UPSIDE_DOWN:
        canvas, outline = canvas[::-1, ::-1].copy(), canvas.shape[::-1] - outline

    grey = _photographed(rng, canvas)
    if is_photo and rng.random() < 0.5:
        grey = _captioned(rng, glyphs, grey)
    return Scene(grey, text, (outline / 2).astype(np.float32))


def _seen_from_aside(rng: np.random.Generator, corners: np.ndarray) -> np.ndarray:
    """The corners around (0, 0): narrowed, sheared and tilted."""
    x, y = (corners - corners.mean(axis=0)).T
    strength = rng.choice([0.3, 1])
    nearness = 1 + rng.normal(0, 0.05 * strength) * x / x.max()
    x, y = x * rng.uniform(0.7, 1.15), (y + rng.normal(0, 0.06 * strength) * x) * nearness
    seen = (x + 1j * y) * np.exp(1j * rng.normal(0, 0.07 * strength))
    return np.column_stack([seen.real, seen.imag])


def _surroundings(
    rng: np.random.Generator, glyphs: Glyphs, size: np.ndarray, is_photo: bool
) -> np.ndarray:
    strips = [clutter.bodywork(rng, size[0]) for _ in range(size[1] // clutter.HEIGHT + 2)]
    canvas = np.vstack(strips)[rng.integers(clutter.HEIGHT) :][: size[1]].copy()
    for _ in range(rng.integers(4) * is_photo):
        is_sign, height = rng.random() < 0.5, rng.uniform(22, 56)
        words = _words(rng, _SIGNS if is_sign else _BADGES)
        _write(
            rng,
            glyphs,
            canvas,
            words,
            rng.uniform(0, size * 0.85),
            height,
            is_sign and rng.random() < 0.6,
        )
    return canvas


def _words(rng: np.random.Generator, kinds: tuple[str, ...]) -> str:
    choices = {"#": list(DIGITS), "@": list(LETTERS + "AAEEEIOORST")}
    return "".join(rng.choice(choices.get(c, [c])) for c in rng.choice(kinds))


def _write(
    rng: np.random.Generator,
    glyphs: Glyphs,
    canvas: np.ndarray,
    words: str,
    corner: np.ndarray,
    height: float,
    is_boxed: bool,
) -> None:
    ink = fonts.draw_text(glyphs.files[rng.choice(fonts.LATIN)], words, 48)
    box, shade = np.append(corner, (height * ink.shape[1] / len(ink), height)), int(rng.integers(2))
    if is_boxed:
        margin = height * rng.uniform(0.15, 0.7)
        fill(canvas, tuple(box + np.array([-1, -1, 2, 2]) * margin), 1 - shade)
    stamp(canvas, ink, tuple(box), shade)


def _captioned(rng: np.random.Generator, glyphs: Glyphs, grey: np.ndarray) -> np.ndarray:
    """Add a camera's caption, a date or a price along the top or the bottom."""
    canvas, height = grey / np.float32(255), rng.uniform(11, 24)
    y = rng.uniform(3, 0.09 * len(grey))
    corner = np.array(
        [rng.uniform(0.01, 0.7) * grey.shape[1], rng.choice([y, len(grey) - y - height])]
    )
    words = _words(rng, _CAPTIONS if rng.random() < 0.8 else _SIGNS)
    _write(rng, glyphs, canvas, words, corner, height, rng.random() < 0.4)
    return (255 * canvas).astype(np.uint8)


def _cut(
    rng: np.random.Generator, canvas: np.ndarray, plate: RenderedPlate, warp: np.ndarray
) -> np.ndarray:
    """End the picture inside the first or the last character, or inside the top row of two."""

    def place(box: np.ndarray, across: float, down: float) -> list[int]:
        point = cv2.perspectiveTransform(np.array([[box[:2] + box[2:] * (across, down)]]), warp)
        return np.clip(point[0, 0], 8, np.subtract(canvas.shape[::-1], 8)).astype(int).tolist()

    first, last, share = plate.boxes[0], plate.boxes[-1], rng.uniform(0.15, 0.6)
    if last[1] > first[1] + first[3] and rng.random() < 0.6:
        return canvas[place(first, 0.5, 1 - share)[1] :]
    if rng.random() < 0.5:
        return canvas[:, place(first, 1 - share, 0.5)[0] :]
    return canvas[:, : place(last, share, 0.5)[0]]


def _photographed(rng: np.random.Generator, canvas: np.ndarray) -> np.ndarray:
    size = (canvas.shape[1] // 2, len(canvas) // 2)
    if rng.random() < _HARSH:
        return photograph(rng, canvas, size)
    picture = cv2.resize(cv2.GaussianBlur(canvas, (0, 0), rng.uniform(0.6, 1.8)), size)
    picture = picture + rng.standard_normal(picture.shape, np.float32) * rng.uniform(0, 0.03)
    return np.clip(rng.uniform(10, 50) + picture * rng.uniform(110, 200), 0, 255).astype(np.uint8)
