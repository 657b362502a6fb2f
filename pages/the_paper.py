"""The paper: what it proposes and claims, in one scroll, with a figure and a run for each idea."""

import streamlit as st

from efslp.ui.paper.claims import show_claims
from efslp.ui.paper.sections import INTRODUCTION, SECTIONS

st.html(
    "<style>[data-testid=stMainBlockContainer] { max-width: 76rem; padding-inline: 1.5rem }</style>"
)
st.title("Enhanced Fuzzy Single Layer Perceptron", anchor=False)
st.markdown(INTRODUCTION)

for number, section in enumerate(SECTIONS, 1):
    st.header(f"{number}. {section.title}", divider="gray")
    words, figure = st.container(key=f"section-{number}").columns([4, 5], gap="medium")
    words.markdown(section.text)
    for link in section.links:
        words.page_link(
            f"pages/{link.page}.py",
            label=link.label,
            icon=":material/play_circle:",
            query_params=link.choices,
        )
    with figure:
        st.fragment(section.figure)()

st.header(f"{len(SECTIONS) + 1}. What it claims, and what we measured", divider="gray")
show_claims()
