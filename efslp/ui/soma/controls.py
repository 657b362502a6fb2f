"""The sliders that set the pattern and the soma, and the step that moves them."""

import streamlit as st

from efslp.network.network import Network
from efslp.network.settings import Settings
from efslp.network.walkthrough import Walkthrough, walk
from efslp.ui.link import Choice, from_link, to_link

WEIGHT_LIMIT = 10.0
_WEIGHTS = (-WEIGHT_LIMIT, WEIGHT_LIMIT)
# The step that docs/algorithm.md works by hand.
_EXAMPLE = {
    **{f"m{j}": Choice(m, bounds=(0.0, 1.0)) for j, m in enumerate((0.2, 0.7, 0.5), 1)},
    **{f"w{j}": Choice(w, bounds=_WEIGHTS) for j, w in enumerate((1.0, -2.0, 3.0), 1)},
    **{f"u{size}": Choice(0.0, bounds=(-1e4, 1e4)) for size in range(4)},
    "bias": Choice(0.5, bounds=_WEIGHTS),
    "eta": Choice(0.5, bounds=(0.01, 2.0)),
    "target": Choice(1, (0, 1)),
}
_CHOICES = _EXAMPLE | {"rule": Choice("cutwise", ("cutwise", "paper", "conventional"))}
_RULE_HELP = (
    "Under `paper` and `conventional` the memberships are sorted and the weights stay put: w₃ "
    "always meets the highest. Under `cutwise` each weight stays with its own input."
)


def set_up_step() -> Walkthrough:
    """Draw the controls, and walk through the step that they describe."""
    if "soma_errors" not in st.session_state:
        _reset()
        _set(from_link(_CHOICES))
    kept: dict = {"on_change": _forget_errors, "persist_state": "session"}
    rules = list(_CHOICES["rule"].options)
    rule = st.selectbox("Rule", rules, key="soma_rule", help=_RULE_HELP, **kept)

    def slider(label: str, name: str, disabled: bool = False) -> float:
        low, high = _CHOICES[name].bounds
        look: dict = {"step": 0.01, "format": "%.2f", "disabled": disabled}
        return st.slider(label, low, high, key=f"soma_{name}", **look, **kept)

    left, right = st.columns(2)
    with left:
        m = [slider(f"Membership m{'₁₂₃'[j]}", f"m{j + 1}") for j in range(3)]
        eta = slider("Learning rate η", "eta")
    with right:
        w = [slider(f"Weight w{'₁₂₃'[j]}", f"w{j + 1}") for j in range(3)]
        bias = slider("Bias b", "bias", disabled=rule == "conventional")
    target = st.radio("Target T", (0, 1), horizontal=True, key="soma_target", **kept)
    now = {name: st.session_state[f"soma_{name}"] for name in _CHOICES}
    to_link({name: now[name] for name in now if now[name] != _CHOICES[name].default})

    soma = Network.blank(Settings(rule, learning_rate=eta), n_inputs=3, n_classes=2)
    soma.weights[0], soma.bias[0] = w, bias * soma.settings.bias
    if soma.has_table:
        soma.table[0] = [now[f"u{size}"] for size in range(4)]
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
    return st.session_state.soma_errors


def _apply(step: Walkthrough) -> None:
    state, after = st.session_state, step.after
    state.soma_errors += (abs(step.error),)
    state.soma_w1, state.soma_w2, state.soma_w3 = after.weights[0].tolist()
    if after.settings.bias:
        state.soma_bias = float(after.bias[0])
    if after.has_table:
        _set({f"u{size}": u for size, u in enumerate(after.table[0].tolist())})


def _forget_errors() -> None:
    st.session_state.soma_errors = ()


def _reset() -> None:
    _set({name: choice.default for name, choice in _EXAMPLE.items()})
    _forget_errors()


def _set(values: dict[str, object]) -> None:
    st.session_state.update({f"soma_{name}": value for name, value in values.items()})
