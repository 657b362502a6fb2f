"""Keeps the choices in the URL: the lesson, the data, and what differs from their preset.

Streamlit's own `bind="query-params"` leaves out a value that a lesson gives to a widget not yet
on show, and makes a step of the browser's history for each value.
"""

from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from efslp.ui.train.choices import CHOICES, MAX_CLICKED, RIVAL, Choice
from efslp.ui.train.chosen import choose, chosen
from efslp.ui.train.lessons import preset


def read_link() -> None:
    """Take the choices from the URL on arrival, and after Back or Forward."""
    went_back = getattr(get_script_run_ctx(), "is_history_navigation", False)
    if chosen("data") and not went_back:
        return
    given, refused = {}, []
    for name in CHOICES.keys() & st.query_params.keys():
        try:
            given[name] = _parsed(st.query_params[name], CHOICES[name])
        except ValueError:
            refused.append(name)
    choose(preset(given.get("lesson"), given.get("data")) | given)
    if refused:
        names = ", ".join(sorted(refused))
        st.toast(f"The link's value is not allowed, so the default is used, for: {names}.")


def write_link() -> None:
    lesson = chosen("lesson")
    implied = preset(lesson, chosen("data")) | {"lesson": None, "data": preset(lesson)["data"]}
    link = {
        name: _written(chosen(name))
        for name, default in implied.items()
        if chosen(name) != default and (chosen("race") or not name.startswith(RIVAL))
    }
    if link != st.query_params.to_dict():
        st.query_params.from_dict(link)


def _written(value: Any) -> str:
    if isinstance(value, list):
        return "-".join(sorted(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _parsed(text: str, choice: Choice) -> Any:
    default, options, bounds = choice
    if isinstance(default, bool):
        return bool(("false", "true").index(text))
    if isinstance(default, list):
        rows = set(filter(None, text.split("-")))
        value, allowed = sorted(rows), rows <= set(options)
    elif bounds:
        value = type(bounds[0])(text)
        allowed = bounds[0] <= value <= bounds[1]
    else:
        value = type(default)(text)
        allowed = value in options if options else len(text) <= 6 * MAX_CLICKED
    if not allowed:
        raise ValueError(text)
    return value
