"""Read the plates in a photo or a crop, or the one character in an image."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from PIL import Image

from efslp.errors import InputError
from efslp.files import Source, read_bytes
from efslp.imaging.loading import load_image
from efslp.network.model_file import MAX_BYTES, read_model
from efslp.plates.finding.plates import find_plates, to_grey
from efslp.plates.layouts import check_layout
from efslp.plates.reading.single import read_single
from efslp.plates.results import Box, Character, Plate, Plates
from efslp.plates.somas import KIND, Somas, shipped
lazy from efslp.estimator.perceptron import FuzzyPerceptron
lazy from efslp.plates.paper.finder import colour_first
lazy from efslp.plates.paper.reader import read_character_with, read_plates_with

type Picture = np.ndarray | Image.Image | Source
type Model = Somas | FuzzyPerceptron

_CLOSE_UP_SIDE = 240
_BOX_MARGIN = 0.25  # of its height: a box that is drawn by hand may clip the characters


def read_plates(
    image: Picture, method: str = "oriented", layout: str = "auto", model: Model | None = None
) -> Plates:
    """Return the plates in a path, bytes, a PIL image or an RGB array, best first, or [].

    `layout` favours one of `layouts.CHOICES`. `model` replaces the shipped somas, and brings its
    own method. A FuzzyPerceptron that was trained on 32x32 contours reads by the paper's method.
    """
    check_layout(layout)
    model, image = _chosen(method, model), load_image(image)
    if isinstance(model, Somas):
        find = partial(find_plates, somas=model, layout=layout)
        plates = colour_first(image, find) if model.method == "contour" else find(image)
    else:
        plates = read_plates_with(model, image)
    return Plates(replace(plate, picture=_close_up(image, plate.box)) for plate in plates)


def read_box(
    image: Picture,
    box: Box,
    method: str = "oriented",
    layout: str = "auto",
    model: Model | None = None,
) -> Plate | None:
    """Read the plate in a box (x, y, w, h) that someone drew, or return None."""
    x, y, width, height = map(round, box)
    margin = round(_BOX_MARGIN * height)
    left, top = max(x - margin, 0), max(y - margin, 0)
    part = load_image(image)[top : max(y + height + margin, 0), left : max(x + width + margin, 0)]
    if min(width, height, part.size) <= 0:
        raise InputError("The box is empty, or lies outside the image.")
    plates = read_plates(part, method, layout, model)
    return plates[0].moved(left, top) if plates else None


def read_character(
    image: Picture, method: str = "oriented", model: Model | None = None
) -> Character:
    """Read an image of one character, dark or light. A blank image gives the text ""."""
    model, image = _chosen(method, model), load_image(image)
    if isinstance(model, Somas):
        return read_single(to_grey(image), model)
    return read_character_with(model, image)


def load_model(source: Source) -> Model:
    """Open a taught reader or a saved FuzzyPerceptron, from a path or bytes."""
    data = read_bytes(source, MAX_BYTES)
    try:
        read_model(data, KIND)
    except InputError:  # If the file is damaged, this says so too.
        return FuzzyPerceptron.load(data)
    return Somas.load(data)


def _chosen(method: str, model: Model | None) -> Model:
    if model is None:
        return shipped(method)
    if isinstance(model, Somas) or isinstance(model, FuzzyPerceptron):  # noqa: SIM101 (the second is lazy)
        return model
    raise InputError(
        "The model must be a taught reader or a FuzzyPerceptron that was trained on 32x32 "
        f"contours, not a {type(model).__name__}. To use a file, open it with load_model."
    )


def _close_up(image: np.ndarray, box: Box) -> np.ndarray | None:
    x, y, width, height = box
    step = max(width, height) // (2 * _CLOSE_UP_SIDE) + 1
    part = image[y : y + height : step, x : x + width : step]
    if not part.size:
        return None
    scale = min(_CLOSE_UP_SIDE / max(part.shape[:2]), 1)
    return cv2.resize(part, np.ceil(scale * np.array(part.shape[1::-1])).astype(int).tolist())
