"""What this session has chosen, by the names of `choices`."""

from collections.abc import Mapping
from typing import Any

import streamlit as st


def key_of(name: str) -> str:
    """Other pages have a seed and a rule too."""
    return f"train-{name}"


def chosen(name: str) -> Any:
    return st.session_state.get(key_of(name))


def choose(choices: Mapping[str, Any]) -> None:
    st.session_state.update({key_of(name): value for name, value in choices.items()})
