"""The Enhanced Fuzzy Single Layer Perceptron, and a licence plate reader built on it."""

# Lazy, so that reading a plate never waits for Numba or scikit-learn.
from efslp.errors import InputError
lazy from efslp.estimator.perceptron import FuzzyPerceptron
lazy from efslp.imaging.contours import contour
lazy from efslp.imaging.loading import load_image
lazy from efslp.imaging.smoothing import most_frequent
lazy from efslp.plates.files.table import read_files
lazy from efslp.plates.paper.finder import find_by_colour
lazy from efslp.plates.reader import load_model, read_box, read_character, read_plates
lazy from efslp.player.notebook import watch

__all__ = [
    "FuzzyPerceptron",
    "InputError",
    "contour",
    "find_by_colour",
    "load_image",
    "load_model",
    "most_frequent",
    "read_box",
    "read_character",
    "read_files",
    "read_plates",
    "watch",
]
