"""Choosing who reads: a shipped method, or the visitor's own model."""

import streamlit as st

from efslp.errors import InputError
from efslp.plates.layouts import CHOICES
from efslp.plates.somas import Somas, shipped
from efslp.ui.kept import Upload, kept_result
from efslp.ui.plates.photos import Reader
from efslp.ui.text import plain

MOST_READER_BYTES = 5 * 2**20
OWN = "own"
_NAMES = {"oriented": "Oriented", "contour": "Contour", OWN: "Yours"}
_PLACES = {"free": "Free text", "usa": "USA", "france-italy": "France, Italy"}
_METHOD_HELP = (
    "**Oriented** slides the somas along the row's oriented edges, and reads best. **Contour** is "
    "the paper's method: cut out each character, smooth it and classify its 32×32 contour. A "
    "model from *Your plates* appears here as **Yours**."
)


def own_model() -> Somas | None:
    return st.session_state.get("own-reader")


def adopt(model: Somas) -> None:
    """Offer this model on Read a plate, and have it chosen there."""
    st.session_state.update({"own-reader": model, "method-kept": OWN})


def adopt_saved(upload: Upload | None) -> None:
    """Adopt a file's model once, so that it does not displace one that is trained later."""
    if upload:
        try:
            kept_result("reader-loaded", upload, lambda: adopt(Somas.load(upload.data)))
        except InputError as error:
            st.error(plain(error))


def choose_reader() -> Reader:
    own = own_model()
    methods = [method for method in _NAMES if own or method != OWN]
    # Kept under a key of its own, which another page may set while this widget is gone.
    st.session_state["method"] = st.session_state.get("method-kept", "oriented")
    method = st.segmented_control(
        "Method",
        methods,
        format_func=_NAMES.__getitem__,
        key="method",
        on_change=lambda: st.session_state.update({"method-kept": st.session_state["method"]}),
        required=True,
        help=_METHOD_HELP,
        width="stretch",
    )
    layout = st.selectbox(
        "Layout",
        CHOICES,
        format_func=lambda name: _PLACES.get(name, name.replace("-", " ").title()),
        key="layout",
        persist_state="session",
        help="A place's layouts settle doubts, such as O or 0, but never a clear reading.",
    )
    return Reader(own if own and method == OWN else shipped(str(method)), layout)
