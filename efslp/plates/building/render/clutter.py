"""All that is on or around a plate and is no character. Shades run from 0 (ink) to 1 (ground)."""

import cv2
import numpy as np

from efslp.plates.building.render.canvas import clouds, fill, stamp
from efslp.plates.building.render.glyphs import FACE_COUNT, Glyphs

# Bands are drawn at twice their size, with room above and below to shift and tilt them.
HEIGHT, TOP, BOTTOM = 96, 24, 72
TEXT_HEIGHT = BOTTOM - TOP
_DISC = cv2.circle(np.zeros((41, 41), np.uint8), (20, 20), 19, 255, -1, cv2.LINE_AA)
_DEPTH = cv2.distanceTransform(_DISC, cv2.DIST_L2, 3)


def ground(rng: np.random.Generator, glyphs: Glyphs, width: int) -> np.ndarray:
    """A plain ground, or one with a landscape or a watermark behind the text."""
    canvas = np.ones((HEIGHT, width), np.float32)
    if rng.random() < 0.3:
        hills = clouds(rng, canvas.shape, (rng.uniform(8, 90), rng.uniform(6, 50)))
        canvas -= rng.uniform(0.05, 0.45) * np.clip((hills - 0.3) * rng.uniform(0.5, 8), 0, 1)
    for _ in range(rng.choice([0, 0, 0, 0, 1, 2])):
        size = rng.uniform(40, 120)
        box = (rng.uniform(0, width - size), HEIGHT / 2 - size * rng.random(), size, size)
        stamp(canvas, glyphs.emblem(rng), box, rng.uniform(0.45, 0.9))
    return canvas


def separator(
    rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray, x: float, is_plain: bool
) -> float:
    """Draw something that stands between or beside characters at x, and return its width."""
    odds = {_space: 14, _dash: 9, _dot: 7}
    if not is_plain:
        odds |= {_slash: 2, _seals: 9, _emblem: 18, _blot: 9, _sticker: 6, _stacked: 11, _small: 4}
    draw = list(odds)[rng.choice(len(odds), p=np.array(list(odds.values())) / sum(odds.values()))]
    return draw(rng, glyphs, canvas, x)


def small_print(rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray) -> None:
    """State names, slogans, stickers and bolts, above and below the text."""
    for above in (True, False):
        gap, height = rng.uniform(-1, 10), rng.uniform(8, 24)
        y = TOP - gap - height if above else BOTTOM + gap
        if rng.random() < 0.4:
            ink = glyphs.small_print(rng)
            width = height * ink.shape[1] / len(ink) * rng.uniform(0.8, 1.6)
            stamp(canvas, ink, (rng.uniform(-40, 120), y, width, height), rng.uniform(-0.1, 0.5))
        for _ in range(rng.choice([0, 0, 0, 1, 2])):
            x = rng.uniform(0, canvas.shape[1])
            if rng.random() < 0.5:
                fill(canvas, (x, y, rng.uniform(20, 50), height), rng.uniform(0, 0.7))
            else:
                stamp(canvas, _DISC, (x, y + rng.uniform(-5, 5), height / 2, height / 2), 0.1)


def frame(rng: np.random.Generator, canvas: np.ndarray, left: float, right: float) -> None:
    """End the plate near the text, with a rim, a blue band and bolts, and put a car around it."""
    left, right = left - 1 - rng.exponential(11), right + 1 + rng.exponential(11)
    top, bottom = TOP - 0.5 - rng.exponential(10), BOTTOM + 0.5 + rng.exponential(10)
    if rng.random() < 0.2:
        size, y = rng.uniform(6, 15), rng.normal(HEIGHT / 2 - 5, 3)
        left, right = left - size, right + size
        for x in (left + 1, right - size - 1):
            stamp(canvas, _DISC, (x, y, size, size), rng.uniform(0, 0.6))
    if rng.random() < 0.2:
        width, shade = rng.uniform(12, 30), rng.uniform(0, 0.6)
        left -= width
        fill(canvas, (left, 0, width, HEIGHT), shade)
        fill(canvas, (left + width / 4, 56, width / 2, 12), rng.uniform(shade, 1))
        stamp(canvas, _DISC, (left + width / 6, TOP, width / 1.5, 16), shade + 0.2)

    inside = np.zeros(canvas.shape, np.uint8)
    fill(inside, (left, top, right - left, bottom - top), 1)
    outside = cv2.distanceTransform(1 - inside, cv2.DIST_L2, 3)
    car = bodywork(rng, canvas.shape[1])
    reach = 0.0
    for rim in range(rng.integers(4)):
        canvas[outside > reach] = rng.uniform(0.6, 1.3) if rim % 2 else rng.uniform(-0.2, 0.5)
        reach += rng.uniform(2, 9)
    np.copyto(canvas, car, where=outside > reach)


def dealer_frame(rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray) -> None:
    """A dark strip with light lettering, which touches the characters' feet."""
    top = BOTTOM + rng.uniform(-3, 2.5)
    left = float(rng.choice([0, rng.uniform(0, 130)]))
    fill(canvas, (left, top, rng.uniform(170, 600), HEIGHT), 0)
    ink = glyphs.small_print(rng)
    stamp(canvas, ink, (rng.uniform(-40, 100), top + 3, 0.9 * ink.shape[1], 16), 1)


def cover(
    rng: np.random.Generator, canvas: np.ndarray, box: tuple[float, float, float, float]
) -> None:
    """Hide the character in a box under mud, snow, tape or glare."""
    x, y, width, height = box
    size = np.array([max(width, 22) * rng.uniform(1, 1.7), height * rng.uniform(0.75, 1.4)])
    corner = np.add((x + width / 2, y + height / 2), rng.normal(0, (2, 3))) - size / 2
    kind = rng.random()
    if kind < 0.25:
        patch = np.ones(_DISC.shape, np.float32)
    else:
        edge = clouds(rng, _DISC.shape, (9, 9)) * rng.uniform(0, 3) * (kind < 0.6)
        patch = np.clip((_DEPTH + edge - 1) / rng.uniform(0.5, 5), 0, 1)
    shade = rng.uniform(-0.2, 0.75) if rng.random() < 0.7 else rng.uniform(1.12, 1.7)
    stamp(canvas, (255 * patch).astype(np.uint8), (*corner, *size), shade)


def bodywork(rng: np.random.Generator, width: int) -> np.ndarray:
    """Panels, grilles, fences and foliage."""
    canvas = np.full((HEIGHT, width), rng.uniform(-0.2, 1.2), np.float32)
    if rng.random() < 0.6:
        noise = clouds(rng, canvas.shape, (rng.uniform(5, 70), rng.uniform(5, 70)))
        canvas += rng.uniform(0.05, 0.5) * np.clip(noise * rng.uniform(0.5, 4), -1, 1)
    for _ in range(rng.integers(9)):
        x, y, shade = rng.integers(width), rng.integers(HEIGHT), rng.uniform(-0.2, 1.3)
        dx, dy = rng.normal(0, [(5, 80), (80, 5), (50, 50)][rng.integers(3)]).astype(int)
        cv2.line(canvas, (x - dx, y - dy), (x + dx, y + dy), shade, int(rng.integers(2, 16)))
    if rng.random() < 0.12:
        period, shade = rng.uniform(9, 40), rng.uniform(-0.2, 1.2)
        bar, top, bottom = period * rng.uniform(0.15, 0.7), *rng.uniform(-20, 16, 2)
        for x in np.arange(0, width, period):
            fill(canvas, (x, top, bar, HEIGHT - top - bottom), shade)
    return canvas


def _space(rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray, x: float) -> float:
    return rng.uniform(5, 40)


def _dash(rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray, x: float) -> float:
    width, thickness = rng.uniform(6, 22), rng.uniform(4, 9)
    fill(canvas, (x, rng.normal(HEIGHT / 2 - thickness / 2, 2), width, thickness), 0)
    return width


def _dot(rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray, x: float) -> float:
    size = rng.uniform(5, 12)
    for y in [(48,), (48,), (48,), (67,), (38, 62)][rng.integers(5)]:
        stamp(canvas, _DISC, (x, y - size / 2, size, size), 0)
    return size


def _slash(rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray, x: float) -> float:
    width = rng.uniform(14, 22)
    cv2.line(
        canvas, (round(x + width), TOP - 1), (round(x), BOTTOM + 2), 0, int(rng.integers(3, 7))
    )
    return width


def _seals(rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray, x: float) -> float:
    width = rng.uniform(12, 28)
    for y in (TOP + 11, BOTTOM - 11):
        size = min(width * rng.uniform(0.65, 1.1), 28)
        for ring in (size, size * rng.uniform(0.3, 0.92)):
            box = (x + (width - ring) / 2, y - ring / 2, ring, ring)
            stamp(canvas, _DISC, box, rng.uniform(0, 0.7 if ring == size else 1))
    return width


def _picture(rng: np.random.Generator, ink: np.ndarray, canvas: np.ndarray, x: float) -> float:
    height = TEXT_HEIGHT * rng.uniform(0.3, 1.5)
    width = min(height * rng.uniform(0.45, 1.2), 70)
    box = (x, rng.normal(HEIGHT / 2, 3) - height / 2, width, height)
    stamp(canvas, ink, box, rng.uniform(-0.05, 0.55))
    return width


def _emblem(rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray, x: float) -> float:
    ink = glyphs.emblem(rng)
    if rng.random() < 0.4:
        ink = cv2.dilate(ink, np.ones((3, 3)), iterations=int(rng.integers(1, 3)))
    return _picture(rng, ink, canvas, x)


def _blot(rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray, x: float) -> float:
    """An uneven patch, as a state's outline, a shield or a tree is."""
    edge = clouds(rng, _DISC.shape, (rng.uniform(3, 14), rng.uniform(3, 14)))
    patch = np.clip(_DEPTH - 4 + 3.5 * edge, 0, 1)
    if rng.random() < 0.5:
        patch *= np.clip(0.7 + 0.5 * clouds(rng, _DISC.shape, (5, 5)), 0, 1)
    return _picture(rng, (255 * patch).astype(np.uint8), canvas, x)


def _sticker(rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray, x: float) -> float:
    width, height = rng.uniform(14, 34), rng.uniform(18, 46)
    y, shade = rng.normal(HEIGHT / 2, 3) - height / 2, rng.uniform(0.1, 0.8)
    fill(canvas, (x, y, width, height), shade)
    if rng.random() < 0.5:
        fill(canvas, (x + 2, y + 2, width - 4, height - 4), shade := rng.uniform(0.6, 1))
    for row in (0.12, 0.55):
        box = (x + 3, y + row * height, width - 6, 0.33 * height)
        stamp(canvas, glyphs.emblem(rng), box, (shade + 0.5) % 1)
    return width


def _any_character(rng: np.random.Generator, glyphs: Glyphs) -> np.ndarray:
    return glyphs.character(
        int(rng.integers(FACE_COUNT)), rng.choice(list("ABCDEFHLMNPRSTUVW2358"))
    )


def _stacked(rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray, x: float) -> float:
    count, width = rng.choice([2, 2, 2, 3]), rng.uniform(11, 24)
    height = TEXT_HEIGHT / count * rng.uniform(0.72, 0.94)
    for y in np.linspace(TOP, BOTTOM - height, count):
        stamp(canvas, _any_character(rng, glyphs), (x, y, width, height), 0)
    return width


def _small(rng: np.random.Generator, glyphs: Glyphs, canvas: np.ndarray, x: float) -> float:
    height = TEXT_HEIGHT * rng.uniform(0.3, 0.55)
    y, width = rng.uniform(TOP, BOTTOM - height), height * rng.uniform(0.5, 0.8)
    count = rng.integers(1, 4)
    for i in range(count):
        stamp(canvas, _any_character(rng, glyphs), (x + i * (width + 3), y, width, height), 0)
    return count * (width + 3) - 3
