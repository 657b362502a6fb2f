"""One pattern through sort, cuts, activation, error and update, with the real numbers."""

import streamlit as st

from efslp.ui.soma.controls import earlier_errors, set_up_step
from efslp.ui.soma.diagram import neuron
from efslp.ui.soma.panels import STYLE, panels

st.html(STYLE)
page = st.container(horizontal=True, gap="medium", key="soma-page")
controls = page.container(width=270, gap="xsmall", key="soma-controls")
with controls, st.spinner("Starting the network. The first run also compiles it."):
    step = set_up_step()

with page.container(gap="xsmall"):
    st.markdown(neuron(step), unsafe_allow_html=True)
    board = st.container(key="soma-board")
    for number, panel in enumerate(panels(step, earlier_errors()), 1):
        with board.container(gap="xxsmall"):
            st.markdown(f"**{number}. {panel.title}**", help=panel.help)
            if panel.chart:
                st.plotly_chart(panel.chart, key=panel.title, config={"displayModeBar": False})
            st.markdown(panel.formulas)
