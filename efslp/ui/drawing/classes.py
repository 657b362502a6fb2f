"""Collect drawings in classes of the user's own."""

import numpy as np
import streamlit as st

from efslp.drawings import MAX_CLASSES, MAX_DRAWINGS, picture
from efslp.ui.drawing.collection import change, collection
from efslp.ui.drawing.pad import clear_pad, on_the_pad
from efslp.ui.text import plain

_SHOWN = 4  # of a class, the latest


def offer_to_add() -> None:
    with st.form("add-drawing", border=False):
        row = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
        row.text_input(
            "Its class",
            max_chars=30,
            placeholder="Its class, such as 7",
            key="drawing-class",
            persist_state="session",
            label_visibility="collapsed",
        )
        row.form_submit_button("Add", on_click=_add, type="primary")
    if refusal := st.session_state.pop("drawing-refusal", None):
        st.warning(refusal)


def show_classes() -> None:
    for number, (name, drawings) in enumerate(collection().classes.items()):
        row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
        row.text(f"{name} ({len(drawings)})", width="stretch")
        if drawings:
            strip = np.hstack([picture(drawing) for drawing in drawings[-_SHOWN:]])
            row.image(strip, width=strip.shape[1] // 5, output_format="PNG")
        look: dict = {"type": "tertiary", "disabled": not drawings}
        row.button("Remove", f"remove-drawing-{number}", on_click=_remove, args=(name,), **look)


def _add() -> None:
    name, classes = " ".join(st.session_state["drawing-class"].split()), collection().drawn_classes
    if not on_the_pad():
        st.session_state["drawing-refusal"] = "Draw something first."
    elif not name:
        st.session_state["drawing-refusal"] = "Give the class a name."
    elif len({*classes, name}) > MAX_CLASSES or collection().n_drawings >= MAX_DRAWINGS:
        limit = f"The limit is {MAX_DRAWINGS} drawings in {MAX_CLASSES} classes."
        st.session_state["drawing-refusal"] = limit
    else:
        classes[name] = (*classes.get(name, ()), on_the_pad())
        change(f"add to {plain(name)}", classes=classes)
        clear_pad()


def _remove(name: str) -> None:
    classes = collection().classes
    if classes.get(name):
        change(f"remove from {plain(name)}", classes=classes | {name: classes[name][:-1]})
