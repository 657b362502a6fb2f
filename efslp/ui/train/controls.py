"""The rows of settings."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from efslp.network.settings import BINDINGS, RANGES, RULES, Settings
from efslp.ui.train.state import DEFAULTS, RIVAL, choose, linked

WEIGHTS = {
    "0 to 1": (0.0, 1.0),
    "-0.5 to 0.5": (-0.5, 0.5),
    "-1 to 1": (-1.0, 1.0),
    "-0.01 to 0.01": (-0.01, 0.01),
    "-10 to 10": (-10.0, 10.0),
}
HIDDEN = {"none": (), "4": (4,), "8": (8,), "16": (16,), "16, 8": (16, 8), "16, 16, 8": (16, 16, 8)}

_LABELS = {
    "rule": (
        "Rule",
        "**classic** is Rosenblatt's perceptron, **conventional** the earlier fuzzy one, "
        "**paper** the enhanced one of Kim et al., and **cutwise** ours.",
    ),
    "rate": ("Learning rate", "η: how far one pattern's error moves the weights."),
    "momentum": ("Momentum", "α: the share of the last change that is made again."),
    "weights": ("Initial weights", "The range that the first weights are drawn from."),
    "hidden": ("Hidden layers", "Somas between the inputs and the outputs. Needs cutwise."),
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
        shared = {
            "seed": st.number_input(
                "Seed",
                *RANGES["seed"],  # type: ignore[arg-type]
                help="Decides the first weights, the patterns' order, the noise and the split.",
                width=125,
                **linked("seed"),
            ),
            "max_epochs": st.number_input(
                "Epoch limit",
                *RANGES["max_epochs"],  # type: ignore[arg-type]
                help="Training ends here at the latest. An epoch shows each pattern once.",
                width=110,
                **linked("epochs"),
            ),
        }
        help_ = "Train a second network beside this one, on the same data and seed."
        race = st.toggle("Race", help=help_, on_change=_pick_rival, **linked("race"))
    if race:
        with st.container(horizontal=True, vertical_alignment="center"):
            rows.append(_SettingsRow(RIVAL).draw())
            st.caption("The second row is the right-hand racer.", width="content")
    racers = [Settings(**row, **shared) for row in rows]
    return dict(zip(_titles(racers), racers, strict=True))


class _SettingsRow:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def draw(self) -> dict[str, Any]:
        rule = self._control(_select, "rule", options=RULES, width=140)
        fuzzy, ours = rule in ("paper", "cutwise"), rule == "cutwise"
        # What a later control holds decides whether an earlier one applies.
        rate, momentum, weights, hidden = (st.container(width=w) for w in (130, 130, 145, 130))
        chosen: dict[str, Any] = {"rule": rule}
        with hidden:
            layers = self._control(
                _select, "hidden", None if ours else "none", options=HIDDEN, on_change=self._deepen
            )
            chosen["hidden"] = HIDDEN[layers]
        with st.popover("More"):
            chosen |= self._more(rule, can_compete=ours and not chosen["hidden"])
        with rate:
            chosen["learning_rate"] = self._number("rate", "learning_rate", 0.05)
        with momentum:
            fixed = None if fuzzy and not chosen["competing"] else 0.0
            chosen["momentum"] = self._number("momentum", "momentum", 0.05, fixed)
        with weights:
            fixed_range = "near 0" if chosen["competing"] else None
            span = self._control(_select, "weights", fixed_range, options=WEIGHTS)
            if not chosen["competing"]:
                chosen["weight_low"], chosen["weight_high"] = WEIGHTS[span]
        return chosen

    def _more(self, rule: str, can_compete: bool) -> dict[str, Any]:
        binds = rule in ("conventional", "paper")
        chosen = {
            "activation_criterion": self._number("activation", "activation_criterion", 0.01),
            "inactivation_criterion": self._number("inactivation", "inactivation_criterion", 0.01),
            "split_criteria": self._control(_toggle, "split"),
            "dynamic_rates": self._control(_toggle, "dynamic", None if rule == "paper" else False),
            "binding": self._control(
                _select, "binding", None if binds else "input", options=BINDINGS
            ),
            "competing": self._control(_toggle, "competing", None if can_compete else False),
        }
        if chosen["competing"]:
            chosen["somas_per_class"] = self._control(_select, "somas", options=(1, 2, 4, 6))
        return chosen

    def _number(self, name: str, setting: str, step: float, fixed: float | None = None) -> float:
        low, high = RANGES[setting]
        limits = {"min_value": low, "max_value": high, "step": step, "format": "%g"}
        # The steppers add in binary: 0.1 + 0.05 must train as the 0.15 of a link does.
        return round(self._control(_number, name, fixed, **limits), 10)

    def _control(
        self, widget: Callable[..., Any], name: str, fixed: Any = None, **more: Any
    ) -> Any:
        """Where the rule fixes a setting, show that value greyed out; the choice is kept."""
        label, help_ = _LABELS[name]
        if self.prefix and name in ("rule", "rate", "momentum", "weights", "hidden"):
            label, more["label_visibility"] = f"{label} of the second racer", "collapsed"
        return widget(label, self.prefix + name, fixed, help=help_, **more)

    def _deepen(self) -> None:
        """Hidden layers learn best without momentum, from weights of 0 to 1."""
        state, prefix = st.session_state, self.prefix
        deep = state[prefix + "hidden"] != "none"
        state[prefix + "momentum"] = 0.0 if deep else DEFAULTS["momentum"]
        if deep:
            state[prefix + "weights"], state[prefix + "rate"] = "0 to 1", 0.5


def _select(label: str, key: str, fixed: Any, options: Any, **more: Any) -> Any:
    if fixed is None:
        return choose(label, options, key, **more)
    return st.selectbox(label, [fixed], key=f"fixed-{key}", disabled=True, **more)


def _number(label: str, key: str, fixed: Any, **more: Any) -> Any:
    return st.number_input(label, **_value(key, fixed), **more)


def _toggle(label: str, key: str, fixed: Any, **more: Any) -> Any:
    return st.toggle(label, **_value(key, fixed), **more)


def _value(key: str, fixed: Any) -> dict[str, Any]:
    return (
        linked(key) if fixed is None else {"value": fixed, "key": f"fixed-{key}", "disabled": True}
    )


def _pick_rival() -> None:
    """A race starts as these settings against the same with another rule."""
    state = st.session_state
    if state["race"]:
        state.update({RIVAL + name: state.get(name, DEFAULTS[name]) for name in _LABELS})
        state[RIVAL + "rule"] = "cutwise" if state["rule"] == "classic" else "classic"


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
