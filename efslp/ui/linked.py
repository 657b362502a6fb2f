"""Widgets whose values are both in the page's link and in the session."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from efslp.ui.link import Choice, from_link, to_link
from efslp.ui.patches import count_link_as_new, link_is_new


@dataclass(frozen=True)
class Linked:
    """Call `follow` before the widgets, and give each of them `**linked.widget(name)`."""

    prefix: str
    choices: Mapping[str, Choice]

    def __getitem__(self, name: str) -> Any:
        return st.session_state[self.prefix + name]

    def widget(self, name: str) -> dict[str, Any]:
        return {"key": self.prefix + name, "persist_state": "session"}

    def set(self, values: Mapping[str, object]) -> None:
        st.session_state.update({self.prefix + name: value for name, value in values.items()})

    def follow(self) -> bool:
        """Take the values from a link that is new, and write the link. Return whether it was new.

        A change of page empties the link, and then the session's values stay.
        """
        if is_new := link_is_new() or self.prefix + "followed" not in st.session_state:
            defaults = {name: choice.default for name, choice in self.choices.items()}
            self.set(defaults | from_link(self.choices) | {"followed": True})
        to_link({name: self[name] for name, c in self.choices.items() if self[name] != c.default})
        return is_new


def notice_arrival(page: str) -> None:
    """A link from another page brings its own choices, as a pasted one does. The menu's do not."""
    if st.session_state.get("last-page") != page and st.query_params:
        count_link_as_new()
    st.session_state["last-page"] = page
