"""One-click presets, in teaching order."""

from typing import Any, NamedTuple

import streamlit as st

from efslp.ui.train.choices import DEFAULTS, suited_to
from efslp.ui.train.chosen import choose, chosen
from efslp.ui.train.widgets import kept

_WELCOME = (
    "A layer of fuzzy neurons, or *somas*, learns as you watch. Change a setting to train again, "
    "or take a lesson. Space pauses, ← and → step, and pointing shows values."
)


class Lesson(NamedTuple):
    title: str
    text: str
    choices: dict[str, Any]  # where they differ from what suits the data


LESSONS = {
    1: Lesson(
        "One soma",
        "A soma adds up weighted inputs, and the classic perceptron answers 1 when the sum is "
        "positive: it draws one straight line. Step with ← and →, and see each wrong answer "
        "nudge the line until it has learned AND. Then click rows under Outputs to make OR, "
        "and then XOR.",
        {"data": "Truth table", "rule": "classic"},
    ),
    2: Lesson(
        "The XOR race",
        "No straight line parts XOR's classes, so the classic perceptron, on the left, swings to "
        "and fro for ever. The paper's soma sorts its inputs before it weighs them. That folds its "
        "boundary along the diagonal, and one soma is enough.",
        {"data": "XOR", "rule": "classic", "race": True, "b_rule": "paper", "epochs": 50},
    ),
    3: Lesson(
        "The paper's speed-up",
        "Two fuzzy perceptrons learn 3-bit parity; the paper's adds a bias, momentum, a linear "
        "activation and rates that rise. A run ends when both errors are under their dashed "
        "criteria, well after the answers are right. Set the second momentum to 1.4, and see "
        "it diverge.",
        {"data": "Parity", "rule": "conventional", "race": True, "b_rule": "paper"},
    ),
    4: Lesson(
        "Seeing weights",
        "Each soma has a weight for every pixel: blue speaks for its digit, orange against. From "
        "small initial weights, on the left, the digits emerge. From the paper's 0 to 1 the "
        "network learns too, but what it learns lies buried under the noise that it began with.",
        {"data": "Plate digits", "race": True, "b_weights": "0 to 1"},
    ),
    5: Lesson(
        "Fuzzy sets",
        "Nine triangles cover each axis, and their products make 81 memberships, each for one "
        "patch of the plane. With a weight for each patch, a single layer can follow the spiral. "
        "Set Memberships to minmax to take that away, or lower the number of sets.",
        {"data": "Spiral"},
    ),
    6: Lesson(
        "A hidden layer",
        "The target is x1 XOR x2, and x3 means nothing. A lone soma does XOR by counting the "
        "inputs that are on, so x3 spoils its count. On the right, 16 hidden somas pass their "
        "outputs on as memberships, and the answers come right whatever x3 is.",
        {
            "data": "Truth table",
            "inputs": 3,
            "epochs": 300,
            "race": True,
            "b_hidden": "16",
            "b_momentum": 0.0,
        },
    ),
}


def offer_lessons() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Lessons**", width="content")
        number = st.pills(
            "Lesson",
            LESSONS,
            default=chosen("lesson"),
            format_func=lambda number: f"{number} {LESSONS[number].title}",
            label_visibility="collapsed",
            on_change=_begin,
            **kept("lesson"),
        )
    st.markdown(LESSONS[number].text if number else _WELCOME)


def preset(lesson: int | None, data: str | None = None) -> dict[str, Any]:
    """Every choice as it stands on opening this lesson, or none, and then picking this data."""
    taught = LESSONS[lesson].choices if lesson else {}
    name: str = data or (DEFAULTS | taught)["data"]
    return DEFAULTS | suited_to(name) | taught | {"lesson": lesson, "data": name}


def _begin() -> None:
    if number := chosen("lesson"):
        choose(preset(number))
