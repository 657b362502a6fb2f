"""The rows of settings."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from efslp.network.settings import Settings
from efslp.ui.train.choices import (
    DEFAULTS,
    HIDDEN,
    PER_RACER,
    RIVAL,
    SUITED,
    WEIGHTS,
    suited_to_layers,
)
from efslp.ui.train.chosen import choose, chosen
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
    "binding": (
        "Weight binding",
        "A weight belongs to one **input**, or to a **rank** in the sort.",
    ),
    "competing": ("Competing somas", "The right class need only beat the rest. For noisy data."),
    "somas": ("Somas a class", "How many somas compete for each class."),
}


def choose_settings() -> dict[str, Settings]:
    """Draw the controls. Returns the settings by title: one, or two in a race."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rows = [_SettingsRow("").draw()]
        help_ = "Decides the first weights, the patterns' order, the noise and the split."
        seed = number("Seed", "seed", help=help_, width=125)
        help_ = "Training ends here at the latest. An epoch shows each pattern once."
        epochs = number("Epoch limit", "epochs", help=help_, width=110)
        help_ = "Train a second network beside this one, on the same data and seed."
        race = toggle("Race", "race", help=help_, on_change=_pick_rival)
    if race:
        with st.container(horizontal=True, vertical_alignment="center"):
            rows.append(_SettingsRow(RIVAL).draw())
            st.caption("This row sets the second racer.", width="content")
    racers = [Settings(**row, seed=seed, max_epochs=epochs) for row in rows]
    return dict(zip(_titles(racers), racers, strict=True))


class _SettingsRow:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def draw(self) -> dict[str, Any]:
        rule = self._control(select, "rule", width=140)
        # Placed now and filled later, as what a later control holds decides whether they apply.
        rate, momentum, weights = (st.container(width=width) for width in (130, 130, 145))
        flat = None if rule == "cutwise" else "none"
        hidden = HIDDEN[self._control(select, "hidden", flat, on_change=self._deepen, width=130)]
        with st.popover("More"):
            row = {"rule": rule, "hidden": hidden} | self._more(rule, bool(hidden))
        competing = row["competing"]
        with rate:
            row["learning_rate"] = self._number("rate", 0.05)
        with momentum:
            plain = competing or rule in ("classic", "conventional")
            row["momentum"] = self._number("momentum", 0.05, 0.0 if plain else None)
        with weights:
            span = self._control(select, "weights", "near 0" if competing else None)
            if not competing:
                row["weight_low"], row["weight_high"] = WEIGHTS[span]
        return row

    def _more(self, rule: str, deep: bool) -> dict[str, Any]:
        binds, competes = rule in ("conventional", "paper"), rule == "cutwise" and not deep
        row = {
            "activation_criterion": self._number("activation", 0.01),
            "inactivation_criterion": self._number("inactivation", 0.01),
            "split_criteria": self._control(toggle, "split"),
            "dynamic_rates": self._control(toggle, "dynamic", None if rule == "paper" else False),
            "binding": self._control(select, "binding", None if binds else "input"),
            "competing": self._control(toggle, "competing", None if competes else False),
        }
        if row["competing"]:
            row["somas_per_class"] = self._control(select, "somas")
        return row

    def _number(self, name: str, step: float, fixed: float | None = None) -> float:
        return self._control(number, name, fixed, step=step, format="%g")

    def _control(
        self, widget: Callable[..., Any], name: str, fixed: Any = None, **more: Any
    ) -> Any:
        label, help_ = _LABELS[name]
        if self.prefix and name in ("rule", "rate", "momentum", "weights", "hidden"):
            label, more["label_visibility"] = f"{label} of the second racer", "collapsed"
        return widget(label, self.prefix + name, fixed, help=help_, **more)

    def _deepen(self) -> None:
        flat = DEFAULTS | SUITED[chosen("data")]
        choose({self.prefix + name: flat[name] for name in ("rate", "momentum", "weights")})
        choose(suited_to_layers(chosen(self.prefix + "hidden"), self.prefix))


def _pick_rival() -> None:
    """A race starts as these settings against the same with another rule."""
    if chosen("race"):
        choose({RIVAL + name: chosen(name) for name in PER_RACER})
        choose({RIVAL + "rule": "cutwise" if chosen("rule") == "classic" else "classic"})


def _titles(racers: list[Settings]) -> list[str]:
    """Name each racer by its rule and, if they share it, by what differs."""
    if len(racers) == 1:
        return [""]
    traits = [
        [
            f"hidden {', '.join(map(str, s.hidden))}" if s.hidden else "one layer",
            f"{s.somas_per_class} competing a class" if s.competing else "own targets",
            f"weights {s.weight_low:g} to {s.weight_high:g}",
            f"η {s.learning_rate:g}",
            f"α {s.momentum:g}",
            "dynamic rates" if s.dynamic_rates else "fixed rates",
            f"{s.binding} binding",
            "split criteria" if s.split_criteria else "one criterion",
            f"criteria {s.activation_criterion:g} and {s.inactivation_criterion:g}",
        ]
        for s in racers
    ]
    if racers[0].rule != racers[1].rule:
        return [s.rule for s in racers]
    differing = next(((a, b) for a, b in zip(*traits, strict=True) if a != b), ("left", "right"))
    return [f"{racers[0].rule}, {trait}" for trait in differing]
