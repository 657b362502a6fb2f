"""The dashboard's list of pages. Start it with `efslp` or `streamlit run app.py`."""

import streamlit as st

from efslp.ui.offline import forbid_address_lookups


def main() -> None:
    # Without an icon of our own, the browser would fetch each page's icon from Google.
    st.set_page_config(page_icon="🧠", layout="wide")
    pages = [
        st.Page("pages/train.py", title="Train", icon=":material/play_circle:", default=True),
    ]
    st.navigation(pages, position="top").run()


forbid_address_lookups()
app = st.App(main)
