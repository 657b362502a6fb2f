"""The networks that a visitor has trained on 32x32 contours, for the pages that read with them."""

import streamlit as st

lazy from efslp.estimator import FuzzyPerceptron

_KEY = "networks"


def offer_network(page: str, net: FuzzyPerceptron) -> None:
    """Keep the network that this page, such as "Train", has trained, in place of its last."""
    others = {name: old for name, old in offered_networks().items() if name != page}
    if offered_networks().get(page) is not net:
        st.session_state[_KEY] = {page: net} | others


def offered_networks() -> dict[str, FuzzyPerceptron]:
    """By the page that trained each, newest first."""
    return st.session_state.get(_KEY, {})
