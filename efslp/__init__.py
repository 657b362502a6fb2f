"""The Enhanced Fuzzy Single Layer Perceptron, and a licence plate reader built on it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from efslp.errors import InputError

if TYPE_CHECKING:
    from efslp.estimator import FuzzyPerceptron
    from efslp.imaging.contours import contour
    from efslp.imaging.loading import load_image
    from efslp.imaging.smoothing import most_frequent
    from efslp.plates.reader import read_character, read_plates

__all__ = [
    "FuzzyPerceptron",
    "InputError",
    "contour",
    "load_image",
    "most_frequent",
    "read_character",
    "read_plates",
]

# Imported on first use, so that reading a plate never waits for Numba or scikit-learn.
_MODULE_OF = {
    "FuzzyPerceptron": "efslp.estimator",
    "contour": "efslp.imaging.contours",
    "load_image": "efslp.imaging.loading",
    "most_frequent": "efslp.imaging.smoothing",
    "read_character": "efslp.plates.reader",
    "read_plates": "efslp.plates.reader",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'efslp' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)
