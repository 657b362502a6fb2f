"""The sliders that set the pattern and the soma, and the step that moves them."""

from functools import partial

import streamlit as st

from efslp.network.network import Network
from efslp.network.settings import Settings
from efslp.network.walkthrough import Walkthrough, walk

WEIGHT_LIMIT = 10.0
# The step that docs/algorithm.md works by hand.
_EXAMPLE = {
    **{"m1": 0.2, "m2": 0.7, "m3": 0.5, "w1": 1.0, "w2": -2.0, "w3": 3.0},
    **{"bias": 0.5, "eta": 0.5, "target": 1, "table": (0.0,) * 4, "errors": ()},
}
_RULE_HELP = (
    "Under `paper` and `conventional` the memberships are sorted and the weights stay put: w₃ "
    "always meets the highest. Under `cutwise` each weight stays with its own input."
)


def set_up_step() -> Walkthrough:
    """Draw the controls, and walk through the step that they describe."""
    if "soma_errors" not in st.session_state:
        _reset()
    kept: dict = {"on_change": _forget_errors, "persist_state": "session"}
    rules = ("cutwise", "paper", "conventional")
    rule = st.selectbox("Rule", rules, key="soma_rule", help=_RULE_HELP, **kept)
    slider = partial(st.slider, step=0.01, format="%.2f", **kept)
    weight = partial(slider, min_value=-WEIGHT_LIMIT, max_value=WEIGHT_LIMIT)

    left, right = st.columns(2)
    with left:
        m = [slider(f"Membership m{'₁₂₃'[j]}", 0.0, 1.0, key=f"soma_m{j + 1}") for j in range(3)]
        eta = slider("Learning rate η", 0.01, 2.0, key="soma_eta")
    with right:
        w = [weight(f"Weight w{'₁₂₃'[j]}", key=f"soma_w{j + 1}") for j in range(3)]
        bias = weight("Bias b", key="soma_bias", disabled=rule == "conventional")
    target = st.radio("Target T", (0, 1), horizontal=True, key="soma_target", **kept)

    soma = Network.blank(Settings(rule, learning_rate=eta), n_inputs=3, n_classes=2)
    soma.weights[0], soma.bias[0] = w, bias * soma.settings.bias
    if soma.has_table:
        soma.table[0] = st.session_state.soma_table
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
        state.soma_table = tuple(after.table[0].tolist())


def _forget_errors() -> None:
    st.session_state.soma_errors = ()


def _reset() -> None:
    st.session_state.update({f"soma_{name}": value for name, value in _EXAMPLE.items()})
