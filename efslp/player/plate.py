"""The plate that the player classifies in every frame."""

from functools import cache
from typing import Any

from efslp.errors import InputError
from efslp.imaging.loading import load_image
from efslp.plates.paper.cutting import SAMPLE, CutPlate, cut_plates


def plate_in(photo: Any) -> CutPlate:
    """The best plate in a photo, cut into its characters."""
    plates = cut_plates(load_image(photo))
    if not plates:
        raise InputError("No plate was found in this photo.")
    return plates[0]


@cache
def sample_plate() -> CutPlate:
    return plate_in(SAMPLE)
