"""Damage labelled images, and count how often the reader is then sure of a wrong text."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from efslp.errors import InputError
from efslp.experiments.plate_scores import Answer
from efslp.imaging.loading import load_image
from efslp.plates.reader import Model, read_plates
from efslp.plates.results import Box, Plate
lazy from efslp.tables.labels import Label

CUT, GLARE, MUD, PAINTED_OUT = "cut through", "glare", "mud", "painted out"
_COLOURS = {GLARE: (255, 255, 255), MUD: (92, 70, 48)}


@dataclass(frozen=True)
class DamageScore:
    damage: str
    images: int
    sure_and_wrong: int


def damaged_answers(label: Label, model: Model, layout: str = "auto") -> dict[str, bool]:
    """For each damage that suits the image, whether it gives a sure answer that is wrong.

    A scene has its plate painted out. A crop, if it is read exactly, is cut through its last
    character, and has one character covered.
    """
    try:
        image = load_image(label.path)
    except InputError:
        return {}
    plates: list[Plate]
    if label.kind == "scene" and label.box:
        plates = read_plates(painted_out(image, label.box), layout=layout, model=model)
        return {PAINTED_OUT: any(not plate.doubtful for plate in plates)}
    plates = read_plates(image, layout=layout, model=model) if label.kind == "crop" else []
    if not plates or not Answer(label, plates[0].text).exact:
        return {}
    boxes = [character.box for character in plates[0].characters]
    hidden = boxes[sum(map(ord, label.text)) % len(boxes)]  # any, but always the same
    images = {CUT: image[:, : boxes[-1][0] + boxes[-1][2] // 2 + 1]}
    images |= {name: covered(image, hidden, colour) for name, colour in _COLOURS.items()}
    found = {
        name: read_plates(each, layout=layout, model=model)[:1] for name, each in images.items()
    }
    return {
        name: any(not plate.doubtful and not Answer(label, plate.text).exact for plate in first)
        for name, first in found.items()
    }


def damage_scores(answers: Iterable[dict[str, bool]]) -> list[DamageScore]:
    counts = Counter(pair for each in answers for pair in each.items())
    scores = [
        DamageScore(damage, counts[damage, True] + counts[damage, False], counts[damage, True])
        for damage in (CUT, GLARE, MUD, PAINTED_OUT)
    ]
    return [score for score in scores if score.images]


def covered(image: np.ndarray, box: Box, colour: tuple[int, int, int]) -> np.ndarray:
    """The image with a soft oval of a colour over the character in a box."""
    x, y, width, height = box
    oval = np.zeros(image.shape[:2], np.float32)
    cv2.ellipse(oval, ((x + width / 2, y + height / 2), (1.15 * width, 1.35 * height), 0), 1, -1)
    soft = cv2.GaussianBlur(oval, (0, 0), 0.04 * height + 0.1)[..., None]
    return (image * (1 - soft) + soft * np.array(colour, np.float32)).round().astype(np.uint8)


def painted_out(image: np.ndarray, box: Box) -> np.ndarray:
    """The image with a box, and a little around it, filled with its mean colour."""
    x, y, width, height = box
    margin, painted = height // 6, image.copy()
    part = painted[
        max(y - margin, 0) : y + height + margin, max(x - margin, 0) : x + width + margin
    ]
    part[:] = part.mean(axis=(0, 1)) if part.size else 0
    return painted
