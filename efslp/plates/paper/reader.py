"""Read plates with a network of your own. Nothing else has a say in what a character is."""

import math

import numpy as np

from efslp.plates.alphabet import SHAPES
from efslp.plates.paper.answers import Answer, check_network, classify
from efslp.plates.paper.cutting import CutPlate, cut_character, cut_plates
from efslp.plates.results import Character, Plate, RowView
lazy from efslp.estimator import FuzzyPerceptron

# A network of digits takes a B for an 8, however clear the B is. So a plate is never read surely.
_ALL_KNOWN = 0.5  # the chance that a plate holds only characters that the network has learned
_DOUBT = "your network knows only its own classes"


def read_plates_with(net: FuzzyPerceptron, image: np.ndarray) -> list[Plate]:
    """The plates in an image, best first, as a network trained on 32x32 contours reads them."""
    check_network(net)
    return [read_cut_plate(net, plate) for plate in cut_plates(image)]


def read_character_with(net: FuzzyPerceptron, image: np.ndarray) -> Character:
    """Read an image of one character, dark or light. A blank image gives the text ""."""
    check_network(net)
    cut = cut_character(image)
    return read_cut_plate(net, cut).characters[0] if cut else Character("", 0, (), (0, 0, 0, 0))


def read_cut_plate(net: FuzzyPerceptron, plate: CutPlate) -> Plate:
    contours = plate.contours
    answers = classify(net, contours)
    characters = tuple(
        Character(answer.text, answer.confidence, answer.runners_up, box)
        for answer, box in zip(answers, plate.boxes, strict=True)
    )
    outputs, rows, start = _by_shape(net, answers), [], 0
    for row in plate.rows:
        own = slice(start, start := start + len(row.centres))
        centres = np.array(row.centres)
        rows.append(
            RowView(row.band, centres, outputs[own], characters[own], row.centres, contours[own])
        )
    text = "".join(character.text for character in characters)
    confidence = _ALL_KNOWN * math.prod(character.confidence for character in characters)
    return Plate(
        text,
        confidence,
        plate.box,
        characters,
        "free",
        tuple(rows),
        doubts=(_DOUBT,),
        colour=plate.colour,
    )


def _by_shape(net: FuzzyPerceptron, answers: list[Answer]) -> np.ndarray:
    """[character, SHAPES]: the outputs of those classes that are characters of plates."""
    is_shape = np.array([[str(name) == shape for shape in SHAPES] for name in net.classes_])
    return np.array([answer.outputs for answer in answers]) @ is_shape
