"""From a colour picture to its plates, by a layer of somas."""

import cv2
import numpy as np

from efslp.plates.finding.one_character import as_one_character_plate
from efslp.plates.finding.search import Search, best_first
from efslp.plates.reading.doubts import shipped_weights
from efslp.plates.reading.lines import LineReader
from efslp.plates.reading.rows import Pyramid
from efslp.plates.results import Plate
from efslp.plates.somas import Somas

# Red less green, around a middle grey: it shows what is lost when the two are equally light.
_REDNESS = np.array([[0.7, -0.7, 0, 128]])
_LEAST_REDNESS_SPREAD = 40
_FRAME_SIZE = 1.25  # Whatever is so much taller than a character that was read is not that one.
_MORE_THAN_ONE = 1.5  # characters' evidence


def find_plates(image: np.ndarray, somas: Somas, layout: str = "auto") -> list[Plate]:
    """The plates in an RGB array, best first."""

    def search(grey: np.ndarray) -> Search:
        return Search(LineReader(Pyramid(grey), somas, layout), shipped_weights(somas.method))

    grey = to_grey(image)
    in_grey = search(grey)
    readings = in_grey.run()
    if not in_grey.plates:
        redness = cv2.transform(image, _REDNESS)
        if np.ptp(redness) > _LEAST_REDNESS_SPREAD:
            readings += search(redness).run(thorough=False)
    readings = best_first(readings)
    # A picture that is cut close around one character has no row to be found by.
    may_be_one = all(
        each.is_close_up and each.decoding.evidence < _MORE_THAN_ONE for each in readings
    )
    if may_be_one and (plate := as_one_character_plate(grey, somas)):
        is_its_frame = bool(readings) and plate.box[3] > _FRAME_SIZE * readings[0].height
        if not is_its_frame:
            return [plate]
    return [reading.as_plate(*grey.shape[::-1]) for reading in readings]


def to_grey(image: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
