"""Widgets for the choices. Each keeps its value while hidden and across pages.

Where the rule fixes a setting, pass that value as `fixed`: it is shown greyed out, and the user's
choice is kept for later.
"""

from typing import Any

import streamlit as st

from efslp.ui.train.choices import CHOICES


def kept(key: str) -> dict[str, Any]:
    return {"key": key, "persist_state": "session"}


def select(label: str, key: str, fixed: Any = None, **more: Any) -> Any:
    if fixed is not None:
        return st.selectbox(label, [fixed], key=f"fixed-{key}", disabled=True, **more)
    options = list(CHOICES[key].options)
    index = options.index(st.session_state[key])
    return st.selectbox(label, options, index, filter_mode=None, **kept(key), **more)


def number(label: str, key: str, fixed: float | None = None, **more: Any) -> Any:
    low, high = CHOICES[key].bounds
    return st.number_input(label, low, high, **_value(key, fixed), **more)


def slider(label: str, key: str, **more: Any) -> Any:
    low, high = CHOICES[key].bounds
    return st.slider(label, low, high, **_value(key, None), **more)


def toggle(label: str, key: str, fixed: bool | None = None, **more: Any) -> bool:
    return st.toggle(label, **_value(key, fixed), **more)


def _value(key: str, fixed: Any) -> dict[str, Any]:
    if fixed is None:
        return {"value": st.session_state[key], **kept(key)}
    return {"value": fixed, "key": f"fixed-{key}", "disabled": True}
