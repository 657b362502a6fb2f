"""What a visitor has given the page to learn from. Each change to it can be undone."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from efslp.drawings import Drawing
lazy from efslp.estimator import FuzzyPerceptron

_MOST_UNDOS = 50


@dataclass(frozen=True, eq=False)
class Collection:
    # An emptied class keeps its row, or the next would slide under a second click.
    classes: dict[str, tuple[Drawing, ...]] = field(default_factory=dict)
    opened: "FuzzyPerceptron | None" = None  # noqa: UP037, or the dataclass would import it
    file_name: str = ""
    last_change: str = ""

    @property
    def drawn_classes(self) -> dict[str, tuple[Drawing, ...]]:
        return {name: drawings for name, drawings in self.classes.items() if drawings}

    @property
    def n_drawings(self) -> int:
        return sum(map(len, self.classes.values()))

    @property
    def can_train(self) -> bool:
        return len(self.drawn_classes) >= (2 if self.opened is None else 1)


def collection() -> Collection:
    return _history()[-1]


def change(description: str, **parts: Any) -> None:
    history = _history()
    history.append(replace(history[-1], last_change=description, **parts))
    del history[: -_MOST_UNDOS - 1]


def offer_undo() -> None:
    history = _history()
    if len(history) > 1:
        label, icon = f"Undo: {history[-1].last_change}", ":material/undo:"
        st.button(label, "undo-drawing", on_click=_undo, icon=icon, type="tertiary")


def _undo() -> None:
    if len(history := _history()) > 1:
        history.pop()


def _history() -> list[Collection]:
    return st.session_state.setdefault("drawings", [Collection()])
