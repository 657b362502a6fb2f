"""Figures of short runs on 3-bit parity."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from efslp.datasets.logic import parity
from efslp.network.settings import Settings
from efslp.network.trainer import Trainer
from efslp.ui.paper.drawing import BLUE, GREY, ORANGE, controls, kept, show
from efslp.wording import counted

_CRITERIA = (0.01, 0.03, 0.09, 0.2, 0.4)


def additions() -> None:
    with controls():
        bias = st.toggle("Bias", True, **kept("bias"))
        dynamic = st.toggle("Dynamic rates", True, **kept("dynamic"))
        momentum = st.slider("Momentum", 0.0, 0.95, 0.75, 0.05, **kept("momentum"))
    yours, conventional = (
        _run(bias=bias, dynamic_rates=dynamic, momentum=momentum),
        _run("conventional"),
    )
    figure = go.Figure()
    _add_curve(figure, conventional, "squared_error", "conventional", GREY)
    _add_curve(figure, yours, "squared_error", "the paper's, as you set it", BLUE)
    figure.update_xaxes(title="epoch", type="log", dtick=1).update_yaxes(title="squared error")
    show(figure, "additions")
    st.markdown(f"This run {_outcome(yours)}. The conventional rule {_outcome(conventional)}.")


def criteria() -> None:
    colours = {"activation": BLUE, "inactivation": ORANGE}
    with controls():
        chosen = {
            f"{kind}_criterion": st.select_slider(
                f"{kind.title()} criterion", _CRITERIA, Settings.activation_criterion, **kept(kind)
            )
            for kind in colours
        }
    run, figure = _run("paper", **chosen), go.Figure()
    for kind, colour in colours.items():
        _add_curve(figure, run, f"{kind}_error", f"{kind} error", colour)
        # The two dashes differ in length, so that both show where the criteria are equal.
        dashes = "dash" if kind == "activation" else "dot"
        figure.add_hline(chosen[f"{kind}_criterion"], line={"color": colour, "dash": dashes})
    figure.update_xaxes(title="epoch").update_yaxes(title="error", rangemode="tozero")
    show(figure, "criteria")
    st.markdown(f"This run {_outcome(run)}. The level lines are the criteria.")


def _run(rule: str = "paper", **choices: Any) -> Trainer:
    data = parity(3)
    return Trainer(data.inputs, data.classes, Settings(rule, **choices)).run()


def _add_curve(figure: go.Figure, run: Trainer, column: str, name: str, colour: str) -> None:
    history = run.history
    figure.add_scatter(x=history["epoch"], y=history[column], name=name, line_color=colour)


def _outcome(run: Trainer) -> str:
    verb = "converges" if run.converged else "does not converge"
    return f"**{verb} in {counted(run.epochs, 'epoch')}**"
