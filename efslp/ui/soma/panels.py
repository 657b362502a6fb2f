"""The parts of one learning step, in order, for each rule."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import plotly.graph_objects as go

from efslp.network.rules import S
from efslp.network.soma import LINEAR, SIGMOID, STEP, R
from efslp.network.walkthrough import Walkthrough
from efslp.ui.soma import charts, formulas

STYLE = Path(__file__).with_name("soma.css")
_ACTIVATIONS = {
    LINEAR: rf"$f(x) = x / 2R + 0.5$ with $R = {R:g}$, clipped to 0 and 1.",
    SIGMOID: r"$f(x) = 1 / (1 + e^{-x})$",
    STEP: r"$f(x)$ is 1 if $x > 0$, and else 0.",
}
_CUTS = (
    "A cut is the set of inputs at or above a height, and its width P is the difference to the "
    "height below. `cutwise` closes the staircase with an empty cut."
)
_MOMENTUM = "In training, momentum also adds a share of the last change. It is left out here."
_TABLE = f"It holds a number for each size of cut, and learns s = {S:g} times as fast as a weight."


class Panel(NamedTuple):
    title: str
    formulas: str
    chart: go.Figure | None = None
    help: str | None = None


def panels(step: Walkthrough, earlier_errors: Sequence[float]) -> Iterator[Panel]:
    line, activation = charts.activation_line(step), _ACTIVATIONS[step.before.activation]
    error = charts.falling_error(earlier_errors, step)
    if step.before.settings.rule == "classic":
        yield Panel("The net meets the activation", formulas.classic_net(step), line, activation)
        yield Panel("Output and error", formulas.classic_output(step), error)
        yield Panel("Each weight moves by its input", formulas.classic_updates(step))
        return
    yield Panel(
        "Sort, and cut at each height", formulas.sorting(step), charts.staircase(step), _CUTS
    )
    yield Panel("Each cut's net meets the activation", formulas.nets(step), line, activation)
    yield Panel("Output and error", formulas.output(step), error)
    yield Panel("Each cut asks for a change", formulas.requests(step))
    yield Panel("A weight adds up its cuts", formulas.updates(step), help=_MOMENTUM)
    if step.before.has_table:
        yield Panel("The count table u learns", formulas.table_updates(step), help=_TABLE)
