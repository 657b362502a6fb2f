"""The choice of data, with each kind's own controls."""

from typing import Any

import numpy as np
import streamlit as st

from efslp.datasets import logic, points
from efslp.datasets.dataset import Dataset
from efslp.datasets.fuzzify import Fuzzifier
from efslp.datasets.plate_digits import plate_digits
from efslp.ui.train import clicked_points
from efslp.ui.train.choices import CHOICES, RIVAL, SHAPES, SUITED, suited_to, suited_to_layers
from efslp.ui.train.chosen import choose, chosen
from efslp.ui.train.problem import Problem
from efslp.ui.train.widgets import kept, select, slider

EDITABLE = ("Truth table", "Your points")

_UNIT_SQUARE = np.array([[0.0, 0.0], [0.5, 0.5], [1.0, 1.0]])


def choose_problem(seed: int) -> Problem:
    """Draw the controls, and return the data that they describe."""
    help_ = "A different kind of data also brings the settings that suit it."
    name = select("Data", "data", help=help_, on_change=_suit_settings)
    choose({"data-before": name})
    if name == "Plate digits":
        st.caption(
            "300 digits in ten typefaces, as 32×32 contours. Each pixel is an input. "
            "Whole typefaces are held out."
        )
        return _crisp(plate_digits(), _held_out_share(), seed)
    if name == "XOR":
        st.caption("1 when exactly one input is on. No straight line parts the 1s from the 0s.")
        return _crisp(logic.xor())
    if name == "Parity":
        bits = slider("Bits", "bits", help="How many inputs.")
        st.caption(f"1 when an odd number of inputs are on: {2**bits:,} patterns.")
        return _crisp(logic.parity(bits))
    if name == "Truth table":
        return _crisp(_truth_table())
    if name == "Your points":
        return Problem(*clicked_points.draw_controls().split(0), _fuzzifier())
    help_ = "How far the points scatter, as a share of the square's side."
    noise = slider("Noise", "noise", step=0.005, format="%g", help=help_)
    cloud = points.points(SHAPES[name], noise=noise, seed=seed)
    return Problem(*cloud.split(_held_out_share(), seed), _fuzzifier())


def edit(click: dict[str, Any]) -> None:
    """Apply a click in the player: add or erase a point, or flip a truth table's row."""
    if "row" in click:
        key = f"ones{len(click['row'])}"
        choose({key: sorted(set(chosen(key)) ^ {click["row"]})})
    else:
        clicked_points.apply_click(click["x"], click["y"])


def _suit_settings() -> None:
    choose({"lesson": None})
    if SUITED[chosen("data")] != SUITED[chosen("data-before")]:
        choose(suited_to(chosen("data")))
        for prefix in ("", RIVAL):
            if chosen(prefix + "rule") == "cutwise":
                choose(suited_to_layers(chosen(prefix + "hidden"), prefix))


def _crisp(data: Dataset, held_out: float = 0, seed: int = 0) -> Problem:
    return Problem(*data.split(held_out, seed), Fuzzifier.fit(data.inputs, "none"))


def _held_out_share() -> float:
    help_ = "The share of the patterns kept out of training, to test on."
    return slider("Held out", "held_out", step=10, format="%d%%", help=help_) / 100


def _truth_table() -> Dataset:
    n_inputs = slider("Inputs", "inputs", help="The table has a row for each case.")
    key = f"ones{n_inputs}"
    rows = list(CHOICES[key].options)
    ones = st.pills(
        "Rows with target 1",
        rows,
        selection_mode="multi",
        default=chosen(key),
        help="Click a row, here or under Outputs, to flip its target.",
        **kept(key),
    )
    return logic.truth_table([int(row in ones) for row in rows])


def _fuzzifier() -> Fuzzifier:
    kind = select(
        "Memberships",
        "fuzzy",
        help="How a point becomes inputs. **minmax** is just x and y. **ramps** and **triangles** "
        "cover each axis with fuzzy sets. **grid** multiplies the triangles of the two axes.",
    )
    if kind == "minmax":
        return Fuzzifier.fit(_UNIT_SQUARE, kind)
    sets = slider("Sets an axis", "sets", help="More sets give finer detail.")
    return Fuzzifier.fit(_UNIT_SQUARE, kind, sets)
