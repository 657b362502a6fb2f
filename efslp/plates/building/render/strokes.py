"""Typefaces of our own, drawn with a pen along the centre lines in strokes.toml.

Open fonts are made for print. Plates are stamped, with even strokes and squared bowls.
"""

import tomllib
import unicodedata
from dataclasses import dataclass
from importlib.resources import files

import cv2
import numpy as np

from efslp.plates.building.render.canvas import trimmed

_LINES = tomllib.loads(files(__package__).joinpath("strokes.toml").read_text("utf-8"))
# The box (left, top, right, bottom) that each vowel leaves for the consonant.
_CONSONANT_BOX = {
    "ᅡ": (0, 1, 5, 8),
    "ᅥ": (0, 1, 5.5, 8),
    "ᅢ": (0, 1, 4.5, 8),
    "ᅩ": (1, 0, 9, 5.4),
    "ᅮ": (1, 0, 9, 4),
}
_CURVE = np.linspace(0, 1, 7)[:, None]

Stroke = tuple[np.ndarray, list[bool]]  # points, and whether the corner at each is rounded


@dataclass(frozen=True)
class StrokeFace:
    """Lengths are shares of the character's height, except the radius, a share of its width."""

    width: float = 0.52
    weight: float = 0.13
    radius: float = 0.45
    squareness: float = 0.4  # of the pen: 0 is round, 1 square
    variant: int | None = None  # seeds the choice among a character's forms; None takes the first

    def draw(self, character: str, height: int) -> np.ndarray:
        """Return the ink, 0 to 255, cut to its own box."""
        rng = np.random.default_rng([self.variant or 0, ord(character)])
        pen, margin = self.weight * height, height // 4
        scale = np.array([self.width * height - pen, height - pen]) / 10
        # Twice the size, because the distance to the line is measured in whole pixels.
        paper = np.ones((2 * (height + 2 * margin), 2 * (int(10 * scale[0]) + 3 * margin)), "u1")
        radius = self.radius * 10 * scale[0]
        lines = [
            (2 * (_rounded(points * scale, corners, radius) + margin)).round().astype(np.int32)
            for points, corners in self._strokes(character, rng)
        ]
        cv2.polylines(paper, lines, False, 0)
        round_pen = cv2.distanceTransform(paper, cv2.DIST_L2, 5)
        square_pen = cv2.distanceTransform(paper, cv2.DIST_C, 3)
        distance = round_pen + self.squareness * (square_pen - round_pen)
        ink = trimmed((255 * np.clip(pen - distance, 0, 1)).astype(np.uint8))
        return cv2.resize(ink, (ink.shape[1] // 2, len(ink) // 2), interpolation=cv2.INTER_AREA)

    def _strokes(self, character: str, rng: np.random.Generator) -> list[Stroke]:
        def one_of(forms: list[str]) -> list[Stroke]:
            return _parse(forms[0 if self.variant is None else rng.integers(len(forms))])

        if character in _LINES["latin"]:
            return one_of(_LINES["latin"][character])
        consonant, vowel = list(unicodedata.normalize("NFD", character))
        places = ("beside", "upright") if vowel in _LINES["upright"] else ("above", "flat")
        box = np.array(_CONSONANT_BOX[vowel]) + rng.uniform(-0.5, 0.5, 4) * bool(self.variant)
        return one_of(_LINES[places[1]][vowel]) + [
            (box[:2] + points * (box[2:] - box[:2]) / 10, corners)
            for points, corners in one_of(_LINES[places[0]][consonant])
        ]


def can_draw(character: str) -> bool:
    consonant, *rest = list(unicodedata.normalize("NFD", character))
    is_syllable = consonant in _LINES["beside"] and "".join(rest) in _CONSONANT_BOX
    return is_syllable or character in _LINES["latin"]


def _parse(form: str) -> list[Stroke]:
    strokes = [stroke.split() for stroke in form.split(";")]
    return [
        (
            np.array([point.rstrip("~").split(",") for point in stroke], float),
            [point.endswith("~") for point in stroke],
        )
        for stroke in strokes
    ]


def _rounded(points: np.ndarray, corners: list[bool], radius: float) -> np.ndarray:
    """Replace each marked corner with a curve. Two such corners share the line between them."""

    def toward(here: int, there: int) -> np.ndarray:
        line = points[there] - points[here]
        return points[here] + line * min(radius / np.hypot(*line), 0.5 if corners[there] else 1)

    pieces = [points[:1]]
    for i in range(1, len(points)):
        if corners[i]:
            start, end, t = toward(i, i - 1), toward(i, i + 1), _CURVE
            # With this weight on the corner, a right angle becomes a quarter of an ellipse.
            weights = np.hstack([(1 - t) ** 2, 2**0.5 * t * (1 - t), t**2])
            pieces.append(weights @ [start, points[i], end] / weights.sum(1, keepdims=True))
        else:
            pieces.append(points[i : i + 1])
    return np.concatenate(pieces)
