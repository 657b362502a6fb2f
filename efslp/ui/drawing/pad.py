"""The pad to draw on."""

from pathlib import Path

import streamlit as st

from efslp.drawings import MAX_POINTS, Drawing

_HTML = '<svg viewBox="0 0 256 256" role="img" aria-label="Drawing pad"><path /></svg>'
_CSS, _JS = (Path(__file__).with_suffix(end).read_text("utf-8") for end in (".css", ".js"))
# The page opens on this 2, which the first stroke replaces.
_SAMPLE = [
    [(80, 84), (88, 60), (106, 45), (130, 41), (154, 47), (170, 65), (173, 89), (163, 113),
     (80, 212), (180, 212)]
]  # fmt: skip


def on_the_pad() -> Drawing:
    """The strokes as they are now. They outlast a change of page."""
    sheet = st.session_state.setdefault("pad-sheet", 0)
    drawn = st.session_state.get("pad", {}).get("drawn")
    if drawn and drawn["sheet"] == sheet:
        st.session_state["pad-strokes"] = drawn["strokes"]
    return st.session_state.get("pad-strokes", _SAMPLE)


def clear_pad() -> None:
    st.session_state["pad-sheet"] += 1
    st.session_state["pad-strokes"] = []


def show_pad() -> Drawing:
    strokes = on_the_pad()
    data = {"sheet": st.session_state["pad-sheet"], "strokes": strokes, "maxPoints": MAX_POINTS}
    pad = st.components.v2.component("efslp_pad", html=_HTML, css=_CSS, js=_JS)
    pad(key="pad", data=data | {"isSample": strokes is _SAMPLE}, on_drawn_change=lambda: None)
    return strokes
