"""The sheet of digit contours that the Train page opens on."""

import cv2
import numpy as np
from PIL import Image

from efslp.imaging.contours import PATTERN_SIZE, contour_steps
from efslp.plates.alphabet import DIGITS
from efslp.plates.building.render.canvas import clouds
from efslp.plates.building.render.fonts import FontFiles
from efslp.plates.building.render.glyphs import Glyphs
from efslp.plates.paper.isolating import isolate

# With no more patterns than inputs, one layer can meet the paper's criteria on all of them.
_TYPEFACES = 100
_FRAME, _HEIGHT = (72, 80), 56


def digit_sheet(files: FontFiles, seed: int = 0) -> Image.Image:
    """A row for each digit, and a column for each typeface."""
    glyphs, rng = Glyphs(files), np.random.default_rng(seed)
    rows = [[_contour(glyphs, face, digit, rng) for face in range(_TYPEFACES)] for digit in DIGITS]
    return Image.fromarray(np.block(rows).astype(bool))


def _contour(glyphs: Glyphs, face: int, digit: str, rng: np.random.Generator) -> np.ndarray:
    """A digit as a camera might see it, taken through the same steps as a digit in a photo."""
    ink = glyphs.character(face, digit)
    across = rng.uniform(0.36, 0.7) * _HEIGHT / glyphs.character(face, "0").shape[1]
    pose = np.array([[across, rng.normal(0, 0.1)], [rng.normal(0, 0.04), _HEIGHT / len(ink)]])
    square, _ = isolate(_worn(_warped(255 - ink, pose, _FRAME), rng))
    # No digit of a photo is cut out and set upright exactly.
    error = rng.normal(0, [[0.03, 0.06], [0.036, 0.018]])
    return contour_steps(_warped(square, np.eye(2) + error, (PATTERN_SIZE, PATTERN_SIZE))).contour


def _warped(grey: np.ndarray, matrix: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """Map a picture by a 2x2 matrix into the middle of a white one of this size (w, h)."""
    shift = (np.subtract(size, 1) - matrix @ np.subtract(grey.shape[::-1], 1)) / 2
    return cv2.warpAffine(grey, np.column_stack([matrix, shift]), size, borderValue=[255])


def _worn(grey: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Blurred, with ragged edges, and thinner or bolder than it was drawn."""
    shades = cv2.GaussianBlur(grey.astype(np.float32) / 255, (0, 0), rng.uniform(0.8, 2.4))
    on_edges = 1 - np.abs(2 * shades - 1)
    shades += rng.uniform(0, 0.25) * on_edges * clouds(rng, shades.shape, (7, 7))
    edge = rng.uniform(0.4, 0.7) if rng.random() < 0.8 else rng.uniform(0.8, 0.95)
    steepness = 0.5 / min(edge, 1 - edge)
    return (255 * np.clip(0.5 + steepness * (shades - edge), 0, 1)).astype(np.uint8)
