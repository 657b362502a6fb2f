"""The plate that Train's player classifies: a sample, or one of the visitor's photos."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from efslp.errors import InputError
from efslp.player.plate import SAMPLE, CutPlate, plate_in, sample_plate
from efslp.ui.kept import kept_result
from efslp.ui.plates.gallery import choose, chosen_photo, sample_photos
from efslp.ui.plates.photo_list import my_photos
from efslp.ui.plates.photos import Photo
from efslp.ui.plates.uploads import offer_photos

_MOST_LISTED = 20  # of the visitor's photos


class ChosenPlate(NamedTuple):
    cut: CutPlate | None = None
    name: str = ""  # A sample's is the same for every visitor.
    is_own: bool = False


def choose_plate() -> ChosenPlate:
    picker, notice = st.container(), st.container()
    offer_photos()
    photo, samples = chosen_photo(SAMPLE.name), sample_photos()
    is_own = photo not in samples
    own = dict.fromkeys([photo] * is_own + my_photos().photos[-_MOST_LISTED:])
    # Numbered, as a phone gives all its photos one name.
    options = {
        f"{number}. {each.name}": each
        for number, each in enumerate(sorted(own, key=lambda each: each.id), 1)
    }
    options |= {each.name.rpartition(".")[0].replace("_", " "): each for each in samples}
    key = f"train-plate-{photo.id}"

    def pick() -> None:
        # After an upload, a request for frames may still carry the old picker's value.
        if chosen_photo(SAMPLE.name) is photo:
            choose(options[st.session_state[key]])

    picker.selectbox(
        "Plate",
        options,
        list(options.values()).index(photo),
        key=key,
        help="The network reads this plate anew in every frame. It never trains on it, and it "
        "knows only digits, so a letter gets the digit that it is most like, or none. The photo "
        "follows you to Read a plate and to Smoothing and edges.",
        on_change=pick,
        filter_mode=None,
    )
    name = f"photo {photo.id}" if is_own else photo.name
    if name == SAMPLE.name:
        return ChosenPlate(sample_plate(), name)
    plate = kept_result("train-cut-plate", photo.id, partial(_cut, photo))
    if isinstance(plate, str):
        notice.warning(plate)
        return ChosenPlate()
    return ChosenPlate(plate, name, is_own)


def _cut(photo: Photo) -> CutPlate | str:
    try:
        with photo.opened() as image:
            return plate_in(image)
    except InputError as error:
        return str(error)
