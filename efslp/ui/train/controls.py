"""The rows of settings."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from efslp.player.lessons.choices import (
    DEFAULTS,
    PAPERS,
    PER_RACER,
    RIVAL,
    SUITED,
    settings_of,
    suited_to_layers,
)
from efslp.ui.train.chosen import all_chosen, choose, chosen
from efslp.ui.train.widgets import number, select, toggle

_LABELS = {
    "rule": (
        "Rule",
        "**classic** is Rosenblatt's perceptron, **conventional** the earlier fuzzy one, "
        "**paper** the enhanced one of Kim et al., and **cutwise** ours.",
    ),
    "rate": ("Learning rate", "η: how far one pattern's error moves the weights."),
    "momentum": ("Momentum", "α: the share of the last change that is made again."),
    "weights": ("Initial weights", "The range that the first weights are drawn from."),
    "hidden": ("Hidden layers", "Somas before the outputs, for cutwise. Resets η, α and weights."),
    "activation": ("Activation criterion", "The largest error allowed where the target is 1."),
    "inactivation": ("Inactivation criterion", "The largest ΣE² allowed where the target is 0."),
    "split": ("Split criteria", "Off: one ΣE² over all targets, held to the second criterion."),
    "dynamic": ("Dynamic rates", "η and α rise while few somas are activated. Needs paper."),
    "factor": (
        "Factor",
        "One symbol of the paper's weight step is lost. It is either the activation's **slope**, "
        "which we chose because it gives the paper's results, or its **value**.",
    ),
    "binding": (
        "Weight binding",
        "A weight belongs to one **input**, or to a **rank** in the sort.",
    ),
    "competing": (
        "Competing somas",
        "The right class need only beat the rest. For cutwise. Resets η.",
    ),
    "somas": ("Somas a class", "How many somas compete for each class."),
}


def offer_settings() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _SettingsRow("").draw()
        help_ = "Decides the first weights, the patterns' order, the noise and the split."
        number("Seed", "seed", help=help_, width=125)
        help_ = "Training ends here at the latest. An epoch shows each pattern once."
        number("Epoch limit", "epochs", help=help_, width=110)
        help_ = "Train a second network beside this one, on the same data and seed."
        race = toggle("Race", "race", help=help_, on_change=_pick_rival)
    if race:
        with st.container(horizontal=True, vertical_alignment="center"):
            _SettingsRow(RIVAL).draw()
            st.caption("This row sets the second racer.", width="content")


class _SettingsRow:
    def __init__(self, prefix: str) -> None:
        self.prefix, self.settings = prefix, settings_of(all_chosen(), prefix)

    def draw(self) -> None:
        settings = self.settings
        self._control(select, "rule", width=140)
        self._number("rate", 0.01, width=130)
        self._number("momentum", 0.05, settings.fixed.get("momentum"), width=130)
        self._control(select, "weights", "near 0" if settings.competing else None, width=145)
        flat = None if settings.rule == "cutwise" else "none"
        self._control(select, "hidden", flat, on_change=self._deepen, width=130)
        with st.popover("More"):
            self._more()

    def _more(self) -> None:
        settings, rule = self.settings, self.settings.rule
        self._number("activation", 0.01)
        self._number("inactivation", 0.01)
        self._control(toggle, "split")
        self._control(toggle, "dynamic", None if rule == "paper" else False)
        self._control(select, "factor", None if rule in ("conventional", "paper") else "not used")
        self._control(select, "binding", settings.fixed.get("binding"))
        can_compete = rule == "cutwise" and not settings.hidden
        self._control(toggle, "competing", None if can_compete else False, on_change=self._compete)
        if settings.competing:
            self._control(select, "somas")

    def _number(self, name: str, step: float, fixed: float | None = None, **more: Any) -> None:
        self._control(number, name, fixed, step=step, format="%g", **more)

    def _control(
        self, widget: Callable[..., Any], name: str, fixed: Any = None, **more: Any
    ) -> None:
        label, help_ = _LABELS[name]
        if self.prefix and name in ("rule", "rate", "momentum", "weights", "hidden"):
            label, more["label_visibility"] = f"{label} of the second racer", "collapsed"
        widget(label, self.prefix + name, fixed, help=help_, **more)

    def _deepen(self) -> None:
        flat = DEFAULTS | SUITED[chosen("data")]
        choose({self.prefix + name: flat[name] for name in ("rate", "momentum", "weights")})
        choose(suited_to_layers(chosen(self.prefix + "hidden"), self.prefix))

    def _compete(self) -> None:
        suited = PAPERS if chosen(self.prefix + "competing") else SUITED[chosen("data")]
        choose({self.prefix + "rate": suited["rate"]})


def _pick_rival() -> None:
    """A race starts as these settings against the same with another rule."""
    if chosen("race"):
        choose({RIVAL + name: chosen(name) for name in PER_RACER})
        choose({RIVAL + "rule": "paper" if chosen("rule") == "classic" else "classic"})
