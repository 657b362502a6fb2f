"""What light, a lens, a small sensor and JPEG do to a picture."""

import cv2
import numpy as np

from efslp.plates.building.render.canvas import clouds


def photograph(rng: np.random.Generator, shades: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """Turn shades (0 is ink, 1 is ground) into uint8 greys of the given size (w, h)."""
    shades = _lit(rng, shades)
    # Most plates in photos have fewer pixels than the band that they are enlarged to.
    detail = rng.uniform(0.36, 0.75) if rng.random() < 0.5 else rng.uniform(0.75, 1.3)
    sensor = (round(size[0] * detail * rng.uniform(0.7, 1.25)), round(size[1] * detail))
    blur = np.maximum(rng.uniform(0.25, 0.75) * rng.uniform(0.8, 1.3, 2), 0.3) * 2 / detail
    blur = np.minimum(blur, 2.9)
    if rng.random() < 0.08:  # the car moved
        shades = cv2.blur(shades, (2 * int(rng.integers(2, 5)) + 1, 1))
    picture = cv2.resize(cv2.GaussianBlur(shades, (0, 0), blur[0], sigmaY=blur[1]), sensor)
    if rng.random() < 0.35:
        picture = picture + rng.uniform(0.3, 1.8) * (
            picture - cv2.GaussianBlur(picture, (0, 0), 1.2)
        )
    picture = picture + rng.standard_normal(picture.shape, np.float32) * rng.exponential(0.025)

    contrast = rng.uniform(15, 70) if rng.random() < 0.2 else rng.uniform(70, 240)
    grey = np.clip(picture * contrast + rng.uniform(0, 265 - contrast), 0, 255).astype(np.uint8)
    if rng.random() < 0.5:
        quality = int(rng.integers(30 if contrast > 70 else 75, 95))
        _, jpeg = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, quality])
        grey = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))
    return cv2.resize(grey, size)


def _lit(rng: np.random.Generator, shades: np.ndarray) -> np.ndarray:
    height, width = shades.shape
    if rng.random() < 0.2:  # dirt and worn paint
        specks = clouds(rng, shades.shape, (rng.uniform(3, 12), rng.uniform(3, 12)))
        shades = shades + (0.7 - shades) * np.clip(specks - rng.uniform(0.5, 1.6), 0, 0.8)
    if rng.random() < 0.5:
        shades = (shades + 0.2) * (1 + rng.uniform(0, 0.2) * clouds(rng, shades.shape, (90, 50)))
        shades -= 0.2
    if rng.random() < 0.15:  # the shadow of the boot lid
        line = rng.uniform(0.1, 0.7) * height + rng.normal(0, 0.05) * (np.arange(width) - width / 2)
        shadow = np.clip((line - np.arange(height)[:, None]) / rng.uniform(1, 8), 0, 1)
        shades = (shades + 0.15) * (1 - rng.uniform(0.25, 0.7) * shadow).astype(np.float32) - 0.15
    return shades
