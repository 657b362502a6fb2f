"""The controls that set the pattern and the soma, and the step that moves them."""

import streamlit as st

from efslp.network.network import Network
from efslp.network.settings import FACTORS, RULES, Settings
from efslp.network.walkthrough import Walkthrough, walk
from efslp.ui.link import Choice
from efslp.ui.linked import Linked

WEIGHT_LIMIT = 10.0
_WEIGHTS = (-WEIGHT_LIMIT, WEIGHT_LIMIT)
# The step that docs/algorithm.md works by hand.
_EXAMPLE = {
    **{f"m{j}": Choice(m, bounds=(0.0, 1.0)) for j, m in enumerate((0.2, 0.7, 0.5), 1)},
    **{f"w{j}": Choice(w, bounds=_WEIGHTS) for j, w in enumerate((1.0, -2.0, 3.0), 1)},
    **{f"u{size}": Choice(0.0, bounds=(-1e4, 1e4)) for size in range(4)},
    "bias": Choice(0.5, bounds=_WEIGHTS),
    "eta": Choice(Settings.learning_rate, bounds=(0.01, 2.0)),
    "target": Choice(1, (0, 1)),
}
_CHOICES = _EXAMPLE | {"rule": Choice("paper", RULES), "factor": Choice(Settings.factor, FACTORS)}
_LINKED = Linked("soma_", _CHOICES)
_RULE_HELP = (
    "Under `paper` and `conventional` the memberships are sorted and the weights stay put: w₃ "
    "always meets the highest. Under `cutwise` and `classic` each weight stays with its own input."
)
_FACTOR_HELP = (
    "Our copy of the paper has lost one symbol of the weight step. `slope` reads it as the "
    "activation's slope f′, which gives the paper's results. `value` reads it as f itself."
)


def set_up_step() -> Walkthrough:
    """Draw the controls, and walk through the step that they describe."""
    if _LINKED.follow():
        _forget_errors()
    with st.container(horizontal=True, wrap=False):
        rule = st.selectbox("Rule", RULES, help=_RULE_HELP, **_kept("rule"))
        unused = rule not in ("paper", "conventional")
        st.selectbox("Factor", FACTORS, help=_FACTOR_HELP, disabled=unused, **_kept("factor"))
    with st.container(key="soma-values"):
        m = [_value("Membership", f"m{'₁₂₃'[j]}", f"m{j + 1}") for j in range(3)]
        w = [_value("Weight", f"w{'₁₂₃'[j]}", f"w{j + 1}") for j in range(3)]
        bias = _value("Bias", "b", "bias", disabled=rule == "conventional")
        eta = _value("Learning rate", "η", "eta")
    target = st.radio("Target T", (0, 1), horizontal=True, **_kept("target"))

    settings = Settings(rule, learning_rate=eta, factor=_LINKED["factor"])
    soma = Network.blank(settings, n_inputs=3, n_classes=2)
    soma.weights[0], soma.bias[0] = w, bias * soma.settings.bias
    if soma.has_table:
        soma.table[0] = [_LINKED[f"u{size}"] for size in range(4)]
    step = walk(soma, m, target)

    too_far = bool(max(abs(step.after.weights).max(), abs(step.after.bias[0])) > WEIGHT_LIMIT)
    with st.container(horizontal=True):
        st.button("Apply the step", type="primary", on_click=_apply, args=[step], disabled=too_far)
        st.button("Reset", on_click=_reset)
    if too_far:
        st.caption("This step would take a weight past the end of its slider.")
    return step


def earlier_errors() -> tuple[float, ...]:
    """|E| before each step applied since a control was last moved."""
    return _LINKED["errors"]


def _value(kind: str, symbol: str, name: str, disabled: bool = False) -> float:
    """A slider, and beside it a box to type the same value in."""
    label, slider, (low, high) = f"{kind} {symbol}", f"{name}_slider", _CHOICES[name].bounds
    look: dict = {"step": 0.01, "disabled": disabled, "label_visibility": "collapsed"}

    def slide() -> None:
        _LINKED.set({name: _LINKED[slider]})
        _forget_errors()

    _LINKED.set({slider: _LINKED[name]})
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        st.markdown(symbol, width=22)
        st.slider(label, low, high, on_change=slide, **look, **_LINKED.widget(slider))
        return st.number_input(label, low, high, format="%.3f", width=76, **look, **_kept(name))


def _kept(name: str) -> dict:
    return _LINKED.widget(name) | {"on_change": _forget_errors}


def _apply(step: Walkthrough) -> None:
    after = step.after
    _LINKED.set({"errors": (*earlier_errors(), abs(step.error))})
    _LINKED.set({f"w{j}": w for j, w in enumerate(after.weights[0].tolist(), 1)})
    if after.settings.bias:
        _LINKED.set({"bias": float(after.bias[0])})
    if after.has_table:
        _LINKED.set({f"u{size}": u for size, u in enumerate(after.table[0].tolist())})


def _forget_errors() -> None:
    _LINKED.set({"errors": ()})


def _reset() -> None:
    _LINKED.set({name: choice.default for name, choice in _EXAMPLE.items()})
    _forget_errors()
