"""Steps 4 to 9: from a plate's characters to its digits."""

from collections.abc import Sequence
from html import escape

import numpy as np
import streamlit as st

from efslp.imaging.contours import ContourSteps
from efslp.plates.paper.answers import Answer, classify
from efslp.plates.paper.cutting import CutPlate
from efslp.ui.networks import offered_networks
from efslp.ui.smoothing.figure import picture_step, show_figure, step, votes_of
from efslp.ui.smoothing.settings import FILTERS, Smoothing
lazy from efslp.estimator import FuzzyPerceptron
lazy from efslp.plates.paper.ready import ready_network

_READY = "Ready-made"
_FILTER_NOTES = {
    "frequent": "Each pixel takes the commonest level in its window. Point at one to see the vote.",
    "mean": "The mean invents new greys, so the contour thickens.",
    "median": "The median agrees with the most frequent value at two levels only.",
}


def choose_network() -> FuzzyPerceptron | None:
    """The visitor's newest network, unless they choose another. None is the ready-made one."""
    offered = {f"Yours, from {page}": net for page, net in offered_networks().items()}
    name = st.selectbox(
        "Network",
        [*offered, _READY],
        key=f"smoothing-network-{'-'.join(offered)}",
        persist_state="session",
        help="The ready-made one is ten somas that the paper's rule has trained on rendered "
        "digits. A network that you train on Train or Your drawings appears here.",
    )
    return offered.get(name)


def show_reading(plate: CutPlate, smoothing: Smoothing, net: FuzzyPerceptron | None) -> None:
    if net is None:
        with st.spinner("Training ten somas by the paper's rule"):
            net = ready_network()
    columns = [smoothing.steps(grey, seed) for seed, grey in enumerate(plate.greys)]
    answers = classify(net, np.array([column.contour.ravel() for column in columns]))
    names = [str(name) for name in net.classes_]
    is_digits = "".join(names) == "0123456789"
    somas_note = (
        "Each class has several somas, and its bar is the best one's share of the response."
        if net.network_.settings.competing
        else "Each soma weighs the contour's 1,024 pixels. Its bar is its output, from 0 to 1."
    )
    steps = [
        picture_step("4. Characters", "Each is set upright, at 32×32.", [c.grey for c in columns]),
        *smoothing_steps(columns, smoothing),
        step(
            "8. Ten somas" if is_digits else "8. Somas",
            somas_note,
            (_bars(answer, names) for answer in answers),
        ),
        step(
            "9. Digits" if is_digits else "9. Answer",
            "The soma with the largest net wins, even on a letter that none has learned.",
            map(_answer, answers),
        ),
    ]
    show_figure("reading", "down", steps, votes_of(columns, smoothing))


def smoothing_steps(columns: Sequence[ContourSteps], smoothing: Smoothing) -> list[str]:
    return [
        picture_step(
            "5. Levels",
            f"The greys are reduced to {smoothing.levels} levels.",
            [column.levels for column in columns],
        ),
        picture_step(
            f"6. {FILTERS[smoothing.filter]}",
            _FILTER_NOTES[smoothing.filter],
            [column.smoothed for column in columns],
        ),
        picture_step(
            "7. Contour",
            "A pixel is 1, shown black, where it differs from a neighbour.",
            [255 - 255 * column.contour for column in columns],
        ),
    ]


def _bars(answer: Answer, names: Sequence[str]) -> str:
    bars = (
        f'<div class="{"winner" * (name == answer.text)}" title="{escape(name)}: {output:.2f}">'
        f'<span>{escape(name)}</span><i style="--output: {output:.1%}"></i></div>'
        for name, output in zip(names, answer.outputs, strict=True)
    )
    return f'<div class="somas">{"".join(bars)}</div>'


def _answer(answer: Answer) -> str:
    kind, note = ("", "") if answer.fires else (" silent", "<small>no soma fires</small>")
    return f'<div class="answer{kind}"><b>{escape(answer.text)}</b>{note}</div>'
