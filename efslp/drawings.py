"""Characters drawn with a mouse or finger, on their way through the paper's steps to a network."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from efslp.errors import InputError
from efslp.imaging.contours import PATTERN_SIZE, ContourSteps, contour_steps, scale_character
lazy from efslp.estimator import FuzzyPerceptron

# Strokes, each a list of (x, y) points in any unit, with y running down.
Drawing = Sequence[Sequence[Sequence[float]]]

MAX_POINTS = 5_000
MAX_CLASSES = 20
MAX_DRAWINGS = 200
COPIES = 20  # patterns made of each drawing

_MOST_RECALLED_CLASSES = 100
_RECALLED = 3 * COPIES  # patterns for each class of a saved model, as if from three drawings
_CONTRAST = 0.4  # how far a recalled class departs from the mean pattern
_SIDE, _MARGIN = 96, 24
_PEN = 15  # about as bold as a plate's type
_SUBPIXEL_BITS = 4


def picture(drawing: Drawing) -> np.ndarray:
    """Black on white, at one size and pen width however large it was drawn."""
    strokes = _checked(drawing)
    points = np.vstack(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = _SIDE / max((high - low).max(), 1e-9)
    grey = np.full((_SIDE + 2 * _MARGIN,) * 2, 255, np.uint8)
    for stroke in strokes:
        placed = (stroke - (low + high) / 2) * scale + len(grey) / 2
        # The last point comes twice, so that a stroke of one point makes a dot.
        line = np.rint(np.vstack([placed, placed[-1]]) * 2**_SUBPIXEL_BITS).astype(np.int32)
        cv2.polylines(grey, [line], False, 0, _PEN, cv2.LINE_AA, _SUBPIXEL_BITS)
    return grey


def steps(drawing: Drawing) -> ContourSteps:
    """The drawing at 32x32, in two levels, smoothed, and as a contour."""
    grey = picture(drawing)
    x, y, width, height = cv2.boundingRect((grey < 128).view(np.uint8))
    # A dash would otherwise be stretched into a block.
    tall = max(height, width * 0.6)
    return contour_steps(scale_character(grey, (x, y - (tall - height) / 2, width, tall)))


def pattern(drawing: Drawing) -> np.ndarray:
    """The 1,024 memberships of the drawing's contour."""
    return steps(drawing).contour.ravel()


def training_set(
    examples: Mapping[str, Sequence[Drawing]], seed: int = 0, known: FuzzyPerceptron | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """X and y from a few drawings of each class, and from the classes that `known` has learned.

    Two contours of one shape share few pixels, so each drawing comes with bent and tilted copies.
    """
    counts = [len(drawings) for drawings in examples.values() if drawings]
    if len(counts) < (2 if known is None else 1):
        raise InputError("Training needs drawings of at least two classes.")
    if len(counts) > MAX_CLASSES or sum(counts) > MAX_DRAWINGS:
        raise InputError(f"The limit is {MAX_DRAWINGS} drawings in {MAX_CLASSES} classes.")
    rng = np.random.default_rng(seed)
    named = [(name, drawing) for name, drawings in examples.items() for drawing in drawings]
    patterns = [
        pattern(_distorted(drawing, rng) if copy else drawing)
        for _, drawing in named
        for copy in range(COPIES)
    ]
    X, y = np.array(patterns), np.repeat([name for name, _ in named], COPIES)
    if known is None:
        return X, y
    recalled, classes = _recalled(known, rng)
    return np.vstack([recalled, X]), np.concatenate([classes, y])


def new_network() -> FuzzyPerceptron:
    """Small steps, so that the weights come to look like the classes."""
    return FuzzyPerceptron(learning_rate=0.05, max_epochs=200)


def load_network(source: str | bytes) -> FuzzyPerceptron:
    net = FuzzyPerceptron.load(source)
    if net.n_features_in_ != PATTERN_SIZE**2:
        raise InputError(f"This model takes {net.n_features_in_:,} inputs, not a 32x32 contour.")
    return net


def answers(net: FuzzyPerceptron, drawing: Drawing) -> list[tuple[str, float]]:
    """Each class with its share of the somas' response, best first."""
    shares = net.network_.probabilities(net.fuzzifier_(pattern(drawing)[None]))[0]
    return [(str(net.classes_[i]), float(shares[i])) for i in np.argsort(-shares, kind="stable")]


def _recalled(net: FuzzyPerceptron, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Patterns like those that `net` was trained on, which its file lacks, and their classes.

    A soma's weights are a picture of how its class differs from the mean pattern. So each pixel is
    set at random, with the mean's chance, raised or lowered by its weight.
    """
    network, mean, classes = net.network_, net.mean_, net.classes_.astype(str)
    settings = network.settings
    if settings.hidden or settings.binding == "rank" or len(mean) != PATTERN_SIZE**2:
        raise InputError("Only a model with one weight for each pixel can be taught more.")
    if len(classes) > _MOST_RECALLED_CLASSES:
        raise InputError(f"A model of over {_MOST_RECALLED_CLASSES} classes cannot be taught more.")
    # One soma tells two classes apart: its negative stands for the other.
    weights = network.weights if len(network.weights) > 1 else network.weights * [[-1], [1]]
    pictures = weights.reshape(len(classes), -1, len(mean)).mean(axis=1) - weights.mean(axis=0)
    pictures /= pictures.std(axis=1, keepdims=True) + 1e-9
    chances = mean + _CONTRAST * np.sqrt(np.mean(mean * (1 - mean))) * pictures
    chances = chances.repeat(_RECALLED, axis=0)
    return (rng.random(chances.shape) < chances).astype(np.uint8), classes.repeat(_RECALLED)


def _distorted(drawing: Drawing, rng: np.random.Generator) -> Drawing:
    strokes = _checked(drawing)
    points = np.vstack(strokes)
    centre, size = points.mean(axis=0), max(np.ptp(points, axis=0).max(), 1e-9)
    tilt, bend = np.eye(2) + rng.normal(0, 0.12, (2, 2)), rng.normal(0, 0.15, (2, 2))
    centred = ((stroke - centre) / size for stroke in strokes)
    return [(stroke @ tilt + stroke**2 @ bend).tolist() for stroke in centred]


def _checked(drawing: Drawing) -> list[np.ndarray]:
    try:
        strokes = [np.array(stroke, float).reshape(len(stroke), 2) for stroke in drawing]
        fits = 0 < sum(map(len, strokes)) <= MAX_POINTS and abs(np.vstack(strokes)).max() < 1e9
    except TypeError, ValueError:
        fits = False
    if not fits:
        raise InputError(f"A drawing is a list of strokes, with 1 to {MAX_POINTS:,} (x, y) points.")
    return [stroke for stroke in strokes if len(stroke)]
