"""Puts the player on a page, and answers its requests for frames."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

import joblib
import streamlit as st

from efslp.player.run import Run
lazy from efslp.player.recording import Recording

OnClick = Callable[[dict[str, Any]], None]

_BROWSER = files("efslp.player") / "browser"
# Streamlit takes one script, so these share a scope. Each uses only those before it.
_SCRIPTS = ("pen", "weights", "curves", "answers", "lane", "snapshot", "keys", "requests", "player")
_JS = "\n".join((_BROWSER / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
_HTML = (_BROWSER / "player.html").read_text("utf-8")
_CSS = (_BROWSER / "player.css").read_text("utf-8")
_NOTICE = "Starting. The first run after installing compiles the training loop."


def play(
    key: str, recipe: object, start: Callable[[], Sequence[Run]], on_click: OnClick | None = None
) -> Sequence[Run] | None:
    """Train the runs that `start` makes, one or two, in the player.

    They start afresh only when `recipe` changes: put in it all that `start` depends on. Returns
    None while they train, and reruns the page to return them when they have ended or are stopped.
    `on_click` gets {"x", "y"} for a click on the plane, and {"row"} for one on a truth table.
    """
    slot, fingerprint = f"{key}-recording", joblib.hash(recipe)
    known, recording = st.session_state.get(slot, (None, None))
    with st.container():
        if known != fingerprint:
            with st.spinner(_NOTICE):
                recording = Recording(start())
                recording.extend()
                st.session_state[slot] = fingerprint, recording
        ended = recording.ended
        _answer(key, slot, ended, on_click)
    return recording.runs if ended else None


@st.fragment
def _answer(key: str, slot: str, page_knows_end: bool, on_click: OnClick | None) -> None:
    recording: Recording = st.session_state[slot][1]
    request = st.session_state.get(key, {}).get("request") or {}
    if request.get("run") != recording.id:
        request = {}
    if request.get("stop"):
        recording.stop()
    elif request:
        recording.extend()
    if recording.ended and not page_knows_end:
        st.rerun()

    def clicked() -> None:
        if on_click:
            on_click(st.session_state[key]["click"])
            st.rerun()

    reply = recording.reply(request.get("have", 0))
    player = st.components.v2.component("efslp_player", html=_HTML, css=_CSS, js=_JS)
    player(
        key=key,
        data=reply | {"ticket": request.get("ticket"), "clickable": on_click is not None},
        on_request_change=lambda: None,
        on_click_change=clicked,
        on_collision_change=st.rerun,
    )
