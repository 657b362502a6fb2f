"""Choosing who reads: a shipped method, or one of the visitor's own models."""

from dataclasses import dataclass

import streamlit as st

from efslp.errors import InputError
from efslp.plates.files.batch import Reader
from efslp.plates.layouts import CHOICES
from efslp.plates.reader import Model, load_model
from efslp.plates.teaching import Taught
from efslp.ui.kept import Upload, take_upload
from efslp.ui.memory import hold
from efslp.ui.networks import offered_networks
from efslp.ui.text import plain

_MOST_MODEL_BYTES = 5 * 2**20
_MODEL_BYTES = 6 * 2**20  # in memory, with its file
_SHIPPED = {"Oriented": "oriented", "Contour": "contour"}
_PLACES = {"free": "Free text", "usa": "USA", "uk": "UK", "france-italy": "France, Italy"}
_METHOD_HELP = (
    "**Oriented** slides the somas along the row's oriented edges, and reads best. **Contour** is "
    "the paper's method: cut out each character, smooth it and classify its 32×32 contour. What "
    "you train on *Train*, *Your drawings* or *Your plates* appears here too."
)


@dataclass(frozen=True, eq=False)
class OwnModel:
    model: Model
    file: bytes
    file_name: str
    taught: Taught | None = None


def own_models() -> dict[str, OwnModel]:
    """Those that were taught or opened on Your plates, by name. None replaces another."""
    return st.session_state.setdefault("own-models", {})


def next_name(origin: str) -> str:
    number = 1 + sum(origin in name for name in own_models())
    return f"Yours, {origin} {number}"


def keep_model(name: str, own: OwnModel) -> None:
    """It becomes the one in use, on Your plates and on Read a plate."""
    hold(own, _MODEL_BYTES)
    own_models()[name] = own
    st.session_state.update({"own-model-kept": name, "method-kept": name})


def choose_own_model() -> tuple[str, OwnModel]:
    state, models = st.session_state, own_models()
    name = state.get("own-model-kept")
    state["own-model"] = name if name in models else list(models)[-1]
    name = st.selectbox(
        "Model in use",
        list(models),
        key="own-model",
        on_change=lambda: keep_model(state["own-model"], models[state["own-model"]]),
    )
    st.text(models[name].file_name)
    return name, models[name]


def read_with(name: str) -> None:
    """Have this method chosen on Read a plate."""
    st.session_state["method-kept"] = name


def offer_model_upload() -> None:
    def receive(upload: Upload) -> None:
        try:
            model = load_model(upload.data)
            Reader.of(model).check()
        except InputError as error:
            st.session_state["reader-refusal"] = f"{plain(upload.name)} {plain(error)}"
        else:
            keep_model(next_name("opened"), OwnModel(model, upload.data, upload.name))

    with st.container(key="reader-file-box", gap="xsmall"):
        take_upload("Open a saved model", "reader-file", _MOST_MODEL_BYTES, receive)
        if refusal := st.session_state.pop("reader-refusal", None):
            st.error(refusal)


def readers() -> dict[str, Reader]:
    """Every method by its name, with the layout that is chosen."""
    layout = st.session_state.get("layout-kept", "auto")
    models = {f"Yours, from {page}": net for page, net in offered_networks().items()}
    own = models | {name: each.model for name, each in own_models().items()}
    shipped = {name: Reader(method, layout) for name, method in _SHIPPED.items()}
    return shipped | {name: Reader.of(model, layout) for name, model in own.items()}


def chosen_method() -> str:
    name = st.session_state.get("method-kept")
    return name if name in readers() else "Oriented"


def offer_methods() -> None:
    # Both are kept under keys of their own, which other pages use while these widgets are gone.
    state = st.session_state
    state["method"], state["layout"] = chosen_method(), state.get("layout-kept", "auto")
    st.pills(
        "Method",
        list(readers()),
        key="method",
        on_change=lambda: read_with(state["method"]),
        required=True,
        help=_METHOD_HELP,
        width="stretch",
    )
    st.selectbox(
        "Layout",
        CHOICES,
        format_func=lambda name: _PLACES.get(name, name.replace("-", " ").title()),
        key="layout",
        on_change=lambda: state.update({"layout-kept": state["layout"]}),
        help="A place's layouts settle doubts, such as O or 0, but never a clear reading.",
    )
