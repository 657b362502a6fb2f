"""The plate that Train's player classifies: a sample, or one of the visitor's photos."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from efslp.errors import InputError
from efslp.player.plate import SAMPLE, CutPlate, plate_in, sample_plate
from efslp.ui.kept import kept_result
from efslp.ui.plates.gallery import choose, chosen_photo, sample_photos
from efslp.ui.plates.photos import Photo
from efslp.ui.plates.uploads import offer_photos


class ChosenPlate(NamedTuple):
    cut: CutPlate | None = None
    name: str = ""  # A sample's is the same for every visitor.
    is_own: bool = False


def choose_plate() -> ChosenPlate:
    picker, notice = st.container(), st.container()
    with st.container(key="plate-upload"):
        offer_photos()
    photo, samples = chosen_photo(SAMPLE.name), sample_photos()
    own = [] if photo in samples else [photo]
    options = {each.id: each for each in own + samples}
    key = f"train-plate-{photo.id}"
    picker.selectbox(
        "Plate",
        options,
        list(options).index(photo.id),
        lambda id_: options[id_].name.rpartition(".")[0].replace("_", " ") or options[id_].name,
        key,
        help="The network reads this plate anew in every frame. It never trains on it, and it "
        "knows only digits, so a letter gets the digit that it is most like, or none. The photo "
        "follows you to Read a plate and to Smoothing and edges.",
        on_change=lambda: choose(options[st.session_state[key]]),
        filter_mode=None,
    )
    name = f"photo {photo.id}" if own else photo.name
    if name == SAMPLE.name:
        return ChosenPlate(sample_plate(), name)
    plate = kept_result("train-cut-plate", photo.id, partial(_cut, photo))
    if isinstance(plate, str):
        notice.warning(plate)
        return ChosenPlate()
    return ChosenPlate(plate, name, bool(own))


def _cut(photo: Photo) -> CutPlate | str:
    try:
        with photo.opened() as image:
            return plate_in(image)
    except InputError as error:
        return str(error)
