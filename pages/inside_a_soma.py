"""One pattern through sort, cuts, activation, error and update, with the real numbers."""

import streamlit as st

from efslp.network.rules import S
from efslp.network.soma import R
from efslp.ui.soma import charts, formulas
from efslp.ui.soma.controls import earlier_errors, set_up_step

# The formulas need the width that Streamlit leaves as margins.
st.html("<style>[data-testid=stMainBlockContainer] { padding-inline: 1.5rem }</style>")
controls, board = st.columns([1, 4], gap="medium")
with controls, st.spinner("Starting the network. The first run also compiles it."):
    step = set_up_step()

with board:
    cuts, nets, output = st.columns([1.1, 1.1, 0.9])
    with cuts:
        st.markdown(
            "**1. Sort, and cut at each height**",
            help="A cut is the set of inputs at or above a height, and its width P is the "
            "difference to the height below. `cutwise` closes the staircase with an empty cut.",
        )
        st.plotly_chart(charts.staircase(step), key="staircase")
        st.markdown(formulas.sorting(step))
    with nets:
        linear = step.before.settings.linear_activation
        st.markdown(
            "**2. Each cut's net meets the activation**",
            help=rf"$f(x) = x / 2R + 0.5$ with $R = {R:g}$, clipped to 0 and 1."
            if linear
            else r"$f(x) = 1 / (1 + e^{-x})$",
        )
        st.plotly_chart(charts.activation_line(step), key="activation")
        st.markdown(formulas.nets(step))
    with output:
        st.markdown("**3. Output and error**")
        st.plotly_chart(charts.falling_error(earlier_errors(), step), key="error")
        st.markdown(formulas.output(step))

    asked, moved, table = st.columns([1.1, 1.1, 0.9])
    with asked:
        st.markdown("**4. Each cut asks for a change**")
        st.markdown(formulas.requests(step))
    with moved:
        st.markdown(
            "**5. A weight adds up its cuts**",
            help="In training, momentum also adds a share of the last change. It is left out here.",
        )
        st.markdown(formulas.updates(step))
    if step.before.has_table:
        with table:
            st.markdown("**6. The count table learns**")
            st.markdown(formulas.table_updates(step))
        counts = ", ".join(f"{u:.2f}" for u in step.before.table[0])
        st.caption(
            f"The count table u holds one number for each size of cut, 0 to 3: now {counts}. "
            f"It learns s = {S:g} times as fast as a weight. R = {R:g}."
        )
    else:
        st.caption(
            "Under this rule a cut of n inputs uses the last n weights, whichever inputs they are."
        )
