"""The page's one model: it knows the classes of an opened file, and those of the drawings."""

from functools import partial

import streamlit as st

from efslp import drawings
from efslp.errors import InputError
from efslp.imaging.contours import PATTERN_SIZE
from efslp.ui.drawing.collection import change, collection
from efslp.ui.kept import MOST_MODEL_BYTES, Upload, kept_result, take_upload
from efslp.ui.memory import hold
from efslp.ui.player import watch_training
from efslp.ui.text import plain
from efslp.wording import counted
lazy from efslp.estimator import FuzzyPerceptron


def offer_to_open() -> None:
    if name := collection().file_name:
        closed = {"description": f"close {plain(name)}", "opened": None, "file_name": ""}
        st.button(f"Close {plain(name)}", on_click=change, kwargs=closed, type="tertiary")
    take_upload("Open a saved model", "drawing-model", MOST_MODEL_BYTES, _open)


def _open(file: Upload) -> None:
    net = drawings.load_network(file.data)
    hold(net, len(file.data))
    change(f"open {plain(file.name)}", opened=net, file_name=file.name)


def train() -> tuple[FuzzyPerceptron | None, str]:
    """Train in the player if there is enough to learn. Returns the model in use, and what it is."""
    given = collection()
    file = plain(given.file_name)
    if not given.can_train:
        st.info(
            "**Teach classes of your own.** Draw, name the class and press Add, about three times "
            "for each. Teach the ten digits, and the other pages can read a plate with them."
        )
        return given.opened, file if given.file_name else "It needs two classes."
    try:
        make = partial(drawings.training_set, given.classes, known=given.opened)
        X, y = kept_result("drawing-patterns", given, make)
    except InputError as error:
        st.error(f"{error} Close {file} to train on your drawings alone.")
        return given.opened, file
    shape = (PATTERN_SIZE, PATTERN_SIZE)
    net = watch_training(drawings.new_network(), X, y, key="drawing-player", image_shape=shape)
    st.caption(f"Each drawing is learned with {drawings.COPIES - 1} bent and tilted copies.")
    taught = counted(given.n_drawings, "drawing")
    if net is None:
        return None, f"Learning from {taught}."
    return net, f"{file} and {taught}" if given.file_name else f"From {taught}"
