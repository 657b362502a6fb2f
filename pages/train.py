"""Train: pick the data and the settings, and watch the network learn."""

import streamlit as st

st.title("Train")
