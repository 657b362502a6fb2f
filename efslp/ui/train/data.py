"""The choice of data, with each kind's own controls."""

from typing import Any

import streamlit as st

from efslp.errors import InputError
from efslp.player.lessons import points
from efslp.player.lessons.choices import (
    DEFAULTS,
    DIGITS,
    RIVAL,
    SUITED,
    for_both,
    suited_to_layers,
)
from efslp.player.lessons.problem import table_rows
from efslp.ui.train.choices import CHOICES
from efslp.ui.train.chosen import choose, chosen, key_of
from efslp.ui.train.widgets import select, slider

EDITABLE = ("Truth table", "Your points")

_HELP = (
    "A different kind of data also brings the settings that suit it. The plate digits are 1,000 "
    "rendered digits in 100 typefaces, as 32×32 contours, and each pixel is an input."
)


def offer_data() -> None:
    name = select("Data", "data", help=_HELP, on_change=_suit_settings)
    choose({"data-before": name})
    if name == DIGITS:
        _held_out("Whole typefaces are kept out of training, to test on.")
    elif name == "XOR":
        st.caption("1 when exactly one input is on. No straight line parts the 1s from the 0s.")
    elif name == "Parity":
        bits = slider("Bits", "bits", help="How many inputs.")
        st.caption(f"1 when an odd number of inputs are on: {2**bits:,} patterns.")
    elif name == "Truth table":
        _truth_table()
    elif name == "Your points":
        _your_points()
        _memberships()
    else:
        help_ = "How far the points scatter, as a share of the square's side."
        slider("Noise", "noise", step=0.005, format="%g", help=help_)
        _held_out("The share of the points kept out of training, to test on.")
        _memberships()


def edit(click: dict[str, Any]) -> None:
    """Apply a click in the player: flip a truth table's row, or add or erase a point."""
    if "row" in click:
        _flip(click["row"])
        return
    place, tool = (chosen("points"), click["x"], click["y"]), chosen("tool")
    try:
        edited = (
            points.with_point(*place, tool)
            if tool in points.CLASSES
            else points.without_point(*place)
        )
    except InputError as error:
        st.toast(str(error))
    else:
        choose({"points": edited})


def _suit_settings() -> None:
    before, now = (SUITED[chosen(name)] for name in ("data-before", "data"))
    choose({"lesson": None})
    if now == before:
        return
    # A rule that was picked on purpose stays.
    rules = {name: chosen(name) for name in ("rule", RIVAL + "rule")}
    choose(for_both(now) | {name: rule for name, rule in rules.items() if rule != before["rule"]})
    for prefix in ("", RIVAL):
        if chosen(prefix + "rule") == "cutwise":
            choose(suited_to_layers(chosen(prefix + "hidden"), prefix))


def _held_out(help_: str) -> None:
    slider("Held out", "held_out", step=10, format="%d%%", help=help_)


# The rows and the points are no widget's value. If they were, the browser would send the old value
# back with the next click, and undo the one before.
def _truth_table() -> None:
    n_inputs = slider("Inputs", "inputs", help="The table has a row for each case.")
    st.caption("Rows with target 1. Click one, here or under Outputs, to flip it.")
    with st.container(horizontal=True, gap="xxsmall"):
        for row in table_rows(n_inputs):
            kind: Any = "primary" if row in chosen(f"ones{n_inputs}") else "secondary"
            st.button(
                row, key_of(f"row-{row}"), on_click=_flip, args=(row,), type=kind, size="small"
            )


def _flip(row: str) -> None:
    name = f"ones{len(row)}"
    choose({name: sorted(set(chosen(name)) ^ {row})})


def _your_points() -> None:
    st.segmented_control(
        "Click the surface for",
        (*points.CLASSES, "Erase"),
        default="A",
        required=True,
        key=key_of("tool"),
        help=f"Click on the surface to add a point, up to {points.MOST_POINTS}, or to erase one.",
    )
    with st.popover("Edit the list", width="stretch"):
        field = f"list-{chosen('points')}"
        st.text_input(
            "Points",
            chosen("points"),
            help="Two digits of x, two of y, and the class: 2530A is class A at (0.25, 0.30).",
            max_chars=CHOICES["points"].longest,
            key=key_of(field),
            on_change=lambda: choose({"points": chosen(field)}),
        )
        st.button("Start again", on_click=choose, args=({"points": DEFAULTS["points"]},))


def _memberships() -> None:
    kind = select(
        "Memberships",
        "fuzzy",
        help="How a point becomes inputs. **minmax** is just x and y. **ramps** and **triangles** "
        "cover each axis with fuzzy sets. **grid** multiplies the triangles of the two axes.",
    )
    if kind != "minmax":
        slider("Sets an axis", "sets", help="More sets give finer detail.")
