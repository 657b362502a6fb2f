"""Widgets for the choices. Each keeps its value while hidden and across pages.

Where the rule fixes a setting, pass that value as `fixed`: it is shown greyed out, and the user's
choice is kept for later.
"""

from typing import Any

import streamlit as st

from efslp.ui.train.choices import CHOICES
from efslp.ui.train.chosen import chosen, key_of


def kept(name: str) -> dict[str, Any]:
    return {"key": key_of(name), "persist_state": "session"}


def select(label: str, name: str, fixed: Any = None, **more: Any) -> Any:
    if fixed is not None:
        return st.selectbox(label, [fixed], key=f"fixed-{name}", disabled=True, **more)
    options = list(CHOICES[name].options)
    index = options.index(chosen(name))
    return st.selectbox(label, options, index, filter_mode=None, **kept(name), **more)


def number(label: str, name: str, fixed: float | None = None, **more: Any) -> Any:
    low, high = CHOICES[name].bounds
    return st.number_input(label, low, high, **_value(name, fixed), **more)


def slider(label: str, name: str, **more: Any) -> Any:
    low, high = CHOICES[name].bounds
    return st.slider(label, low, high, **_value(name, None), **more)


def toggle(label: str, name: str, fixed: bool | None = None, **more: Any) -> bool:
    return st.toggle(label, **_value(name, fixed), **more)


def _value(name: str, fixed: Any) -> dict[str, Any]:
    if fixed is None:
        return {"value": chosen(name), **kept(name)}
    return {"value": fixed, "key": f"fixed-{name}", "disabled": True}
