"""What this visitor has chosen, by the names of `choices`."""

from typing import Any

import streamlit as st

from efslp.player.lessons.choices import DEFAULTS, Choices

PLAYER = "player"  # the key of Train's player


def key_of(name: str) -> str:
    """Other pages have a seed and a rule too."""
    return f"train-{name}"


def chosen(name: str) -> Any:
    return st.session_state.get(key_of(name))


def all_chosen() -> Choices:
    return {name: chosen(name) for name in DEFAULTS}


def choose(choices: Choices) -> None:
    st.session_state.update({key_of(name): value for name, value in choices.items()})
