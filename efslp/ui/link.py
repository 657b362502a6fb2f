"""A page's choices in its URL, so that a reload or a link brings them back.

Streamlit's own `bind="query-params"` leaves out a value that is given to a widget not yet on
show, and makes a step of the browser's history for each value.
"""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import streamlit as st


class Choice(NamedTuple):
    default: Any
    options: Collection[Any] = ()
    bounds: tuple[Any, ...] = ()
    longest: int = 0  # of a free text


def from_link(choices: Mapping[str, Choice]) -> dict[str, Any]:
    """The URL's values. One that is not allowed is left out, with a notice."""
    given, refused = {}, []
    for name in choices.keys() & st.query_params.keys():
        try:
            given[name] = _parsed(st.query_params[name], choices[name])
        except ValueError:
            refused.append(name)
    if refused:
        names = ", ".join(sorted(refused))
        st.toast(f"The link's value is not allowed, so the default is used, for: {names}.")
    return given


def to_link(values: Mapping[str, Any]) -> None:
    link = {name: _written(value) for name, value in values.items()}
    if link != st.query_params.to_dict():
        st.query_params.from_dict(link)


def _written(value: Any) -> str:
    if isinstance(value, list):
        return "-".join(sorted(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _parsed(text: str, choice: Choice) -> Any:
    default, options, bounds, longest = choice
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
        allowed = value in options if options else len(text) <= longest
    if not allowed:
        raise ValueError(text)
    return value
