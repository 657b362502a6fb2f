"""Puts the player on a page, and answers its requests for frames."""

import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import joblib
import streamlit as st

from efslp.player.browser_code import script, source
from efslp.player.run import Run
from efslp.ui.memory import hold
from efslp.ui.turns import background_turn, pages_are_waiting
lazy from efslp.player.recording import SLICE_SECONDS, Recording

Start = Callable[[], Sequence[Run]]
OnClick = Callable[[dict[str, Any]], None]

_HURRIED_SECONDS = 0.005  # of training for the first frames, while others wait for theirs
_NOTICE = "Starting. The first run after installing compiles the training loop."

# By their recipes. A shared recording lasts as long as some visitor has it.
_shared: WeakValueDictionary[str, Recording] = WeakValueDictionary()
_sharing = threading.Lock()


@dataclass
class Viewing:
    """What one visitor's player shows."""

    fingerprint: str = ""
    recording: Any = None
    shared: bool = False
    last_click: int = 0
    id: str = field(default_factory=lambda: secrets.token_hex(8))  # A new one plays from the start.


def play(
    key: str, recipe: object, start: Start, on_click: OnClick | None = None, shared: bool = False
) -> Sequence[Run] | None:
    """Train the runs that `start` makes, one or two, in the player.

    They start afresh only when `recipe` changes: put in it all that `start` depends on. Returns
    None while they train, and reruns the page to return them when they have ended or are stopped.
    `on_click` gets {"x", "y"} for a click on the plane, and {"row"} for one on a truth table.
    With `shared`, visitors with the same recipe watch one run, so it must hold nothing private.
    """
    viewing, fingerprint = viewing_of(key), joblib.hash(recipe)
    with st.container():
        if viewing.fingerprint != fingerprint:
            # Later runs get no notice: it would push the player aside under a visitor's clicks.
            with nullcontext() if viewing.recording else st.spinner(_NOTICE):
                recording = _join(fingerprint, start) if shared else Recording(start())
                recording.extend(0, _HURRIED_SECONDS if pages_are_waiting() else SLICE_SECONDS)
                viewing = Viewing(fingerprint, recording, shared, viewing.last_click)
                # A script that a newer one has overtaken ends here, before it can replace that run.
                st.session_state[f"{key}-viewing"] = viewing
        ended = viewing.recording.ended
        _answer(key, ended, on_click)
    return viewing.recording.runs if ended else None


def viewing_of(key: str) -> Viewing:
    return st.session_state.setdefault(f"{key}-viewing", Viewing())


def play_again(key: str) -> None:
    """Start afresh, even if the recipe is the same."""
    viewing_of(key).fingerprint = ""


def _join(fingerprint: str, start: Start) -> Recording:
    with _sharing:
        if (recording := _shared.get(fingerprint)) is None:
            recording = _shared[fingerprint] = Recording(start())
        return recording


@st.fragment
def _answer(key: str, page_knows_end: bool, on_click: OnClick | None) -> None:
    viewing = viewing_of(key)
    request = st.session_state.get(key, {}).get("request") or {}
    # The browser repeats each click until a reply says that it has been applied.
    if clicks := [c for c in request.get("clicks", ()) if c["number"] > viewing.last_click]:
        for click in clicks:
            if on_click:
                on_click(click)
            viewing.last_click = click["number"]
        st.rerun()

    if request.get("run") != viewing.id:
        request = {}
    have = request.get("have", 0)
    if request.get("stop") and not viewing.recording.ended:
        if viewing.shared:  # The others watch on.
            viewing.recording, viewing.shared = viewing.recording.copy(), False
        viewing.recording.stop()
    recording = viewing.recording
    if have >= len(recording.moments) and not recording.ended:
        with background_turn():
            recording.extend(have)
    hold(recording, recording.size + sum(run.size for run in recording.runs))
    reply = recording.reply(have)
    if not reply["training"] and not page_knows_end:
        st.rerun()

    player = st.components.v2.component(
        "efslp_player", html=source("player.html"), css=source("player.css"), js=script("server.js")
    )
    reply |= {
        "player": key,
        "run": viewing.id,
        "ticket": request.get("ticket"),
        "clickable": on_click is not None,
        "lastClick": viewing.last_click,
    }
    player(key=key, data=reply, on_request_change=lambda: None, on_collision_change=st.rerun)
