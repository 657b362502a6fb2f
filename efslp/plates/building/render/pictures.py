"""Colour pictures of plates and cars, for the samples and the tests. They need no font files."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from efslp.plates.building.render.canvas import clouds
from efslp.plates.building.render.strokes import StrokeFace

Colour = tuple[int, int, int]
Pen = Callable[[str, int], np.ndarray]  # a character and a height, to its ink


@dataclass(frozen=True)
class Style:
    """Lengths are millimetres, which are drawn as pixels."""

    size: tuple[int, int]
    ground: Colour
    ink: Colour
    rows: tuple[tuple[int, int, int], ...]  # the top, height and pitch of each
    blue_band: bool = False
    bolts: tuple[tuple[int, int], ...] = ()
    captions: tuple[tuple[int, str], ...] = ()  # the y of each one's middle, and its words


_BLACK, _WHITE = (22, 22, 26), (238, 238, 232)
STYLES = {
    "european": Style((520, 112), _WHITE, _BLACK, ((17, 78, 54),), blue_band=True),
    "korean": Style((520, 112), _WHITE, _BLACK, ((16, 80, 53),), bolts=((22, 56), (498, 56))),
    "green": Style(
        (335, 170), (16, 104, 66), _WHITE, ((12, 45, 56), (68, 90, 76)), bolts=((55, 28), (280, 28))
    ),
    "square": Style((280, 200), (240, 200, 40), _BLACK, ((16, 76, 54), (108, 76, 54))),
    "us": Style(
        (305, 152),
        _WHITE,
        (24, 40, 110),
        ((44, 70, 36),),
        bolts=((48, 18), (257, 18)),
        captions=((23, "Example State"), (132, "RENDERED SAMPLE")),
    ),
}


def draw_plate(text: str, style: str = "european", pen: Pen = StrokeFace(0.56).draw) -> Image.Image:  # noqa: B008
    """In the text, "/" starts the second row, and a space or a dash takes half a place."""
    look = STYLES[style]
    width, height = look.size
    plate = Image.new("RGB", look.size, look.ground)
    draw = ImageDraw.Draw(plate)
    if look.blue_band:
        draw.rectangle((4, 4, 46, height - 5), (10, 55, 160))
        draw.circle((26, 36), 13, outline=(250, 210, 30), width=2)
    draw.rounded_rectangle((1, 1, width - 2, height - 2), 9, outline=look.ink, width=4)
    for bolt in look.bolts:
        draw.circle(bolt, 7, (150, 150, 150), (70, 70, 70), 2)
    for y, words in look.captions:
        draw.text((width / 2, y), words, (170, 40, 40), ImageFont.load_default(21), "mm")

    for row, (top, size, pitch) in zip(text.split("/"), look.rows, strict=True):
        advances = [pitch / 2 if c in " -" else pitch if c.isascii() else 1.15 * pitch for c in row]
        x = (width + 44 * look.blue_band - sum(advances)) / 2
        zero_width = pen("0", size).shape[1]
        for character, advance in zip(row, advances, strict=True):
            if character == "-":
                draw.rectangle(
                    (x + 4, top + 0.45 * size, x + advance - 4, top + 0.56 * size), look.ink
                )
            elif character != " ":
                ink = pen(character, size)
                across = round(0.82 * advance * min(ink.shape[1] / zero_width, 1.05))
                mask = Image.fromarray(cv2.resize(ink, (across, size)))
                plate.paste(look.ink, (round(x + (advance - across) / 2), top), mask)
            x += advance
    return plate


def draw_car(plate: Image.Image | None, paint: Colour = (150, 28, 34)) -> Image.Image:
    """The back of a car, 1,800 mm wide, on a clear ground."""
    car = Image.new("RGBA", (2000, 1560))
    draw = ImageDraw.Draw(car)
    dark, shade = (24, 24, 27), tuple(round(0.6 * part) for part in paint)
    draw.ellipse((20, 1420, 1980, 1556), (0, 0, 0, 150))
    for x in (170, 1590):
        draw.rounded_rectangle((x, 1150, x + 240, 1500), 50, dark)
    for x in (30, 1790):
        draw.rounded_rectangle((x, 430, x + 180, 540), 45, shade)
    draw.polygon([(470, 40), (1530, 40), (1640, 110), (1830, 620), (170, 620), (360, 110)], paint)
    draw.polygon([(460, 130), (1540, 130), (1680, 510), (320, 510)], (34, 44, 54))
    draw.polygon([(700, 130), (1000, 130), (760, 510), (400, 510)], (58, 72, 86))
    draw.rounded_rectangle((100, 560, 1900, 1300), 170, paint)
    draw.rounded_rectangle((450, 580, 1550, 1050), 60, outline=shade, width=7)
    draw.rounded_rectangle((140, 1170, 1860, 1340), 80, (44, 44, 48))
    draw.line((110, 1080, 1890, 1080), shade, 8)
    for x in (130, 1490):
        draw.rounded_rectangle((x, 660, x + 380, 810), 55, (190, 20, 20), dark, 7)
        draw.rounded_rectangle((x + 50, 745, x + 330, 785), 18, (240, 205, 180))
    draw.ellipse((945, 630, 1055, 710), outline=(205, 205, 210), width=11)
    light = np.linspace(1.2, 0.75, car.height)[:, None, None] ** np.array([1, 1, 1, 0])
    car = Image.fromarray(np.clip(np.array(car) * light, 0, 255).astype(np.uint8))
    if plate:
        x, y = 1000 - plate.width // 2, 890 - plate.height // 2
        surround = (x - 10, y - 10, x + plate.width + 10, y + plate.height + 10)
        ImageDraw.Draw(car).rounded_rectangle(surround, 14, dark)
        car.paste(plate, (x, y))
    return car


def draw_street(size: tuple[int, int], seed: int = 0) -> Image.Image:
    """Sky, a hedge and a road."""
    rng, (width, height) = np.random.default_rng(seed), size
    y = np.linspace(0, 1, height, dtype=np.float32)[:, None]

    def texture(cell: float) -> np.ndarray:
        return clouds(rng, (height, width), (cell * width, cell * width))

    sky = (150, 185, 225) + (160 * y + 9 * texture(0.15))[..., None]
    hedge = (58, 84, 46) * (1 + 0.2 * texture(0.008) + 0.15 * texture(0.04))[..., None]
    road = (92, 92, 96) + (30 * y + 4 * texture(0.002) + 4 * texture(0.1))[..., None]
    is_sky = y < 0.2 + 0.04 * texture(0.07) + 0.01 * texture(0.01)
    street = np.where(is_sky[..., None], sky, np.where(y[..., None] < 0.46, hedge, road))
    return Image.fromarray(street.clip(0, 255).astype(np.uint8))


def put(
    scene: Image.Image,
    thing: Image.Image,
    centre: tuple[float, float],
    scale: float,
    tilt: float = 0,
    turn: float = 0,
) -> None:
    """Paste a plate or a car, tilted in the picture's plane and turned aside, both in degrees."""
    size = (round(thing.width * scale), round(thing.height * scale))
    thing = thing.convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * size
    x, y = (corners - np.divide(size, 2)).T
    distance = 1 + x * np.sin(np.radians(turn)) / (3 * size[0])
    seen = (x * np.cos(np.radians(turn)) + 1j * y) / distance * np.exp(1j * np.radians(tilt))
    target = np.column_stack([seen.real, seen.imag]) + centre
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), target.astype(np.float32))
    layer = Image.fromarray(cv2.warpPerspective(np.array(thing), warp, scene.size))
    scene.paste(layer, mask=layer)


def askew(
    plate: Image.Image, scale: float, height: int, ground: Colour, rng: np.random.Generator
) -> Image.Image:
    """A crop of this height around a plate that is tilted and turned a little."""
    crop = Image.new("RGB", (round(1.15 * scale * plate.width), height), ground)
    put(crop, plate, (crop.width / 2, height / 2), scale, rng.normal(0, 3), rng.normal(0, 12))
    return crop


def as_photo(scene: Image.Image, seed: int = 0) -> Image.Image:
    """Add a little blur, uneven light and grain."""
    rng, shape = np.random.default_rng(seed), (scene.height, scene.width)
    pixels = np.array(scene.filter(ImageFilter.GaussianBlur(0.6)), np.float32)
    pixels *= 0.95 + 0.05 * clouds(rng, shape, (scene.width / 3, scene.width / 3))[..., None]
    pixels += 2.5 * rng.standard_normal(shape, np.float32)[..., None]
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
