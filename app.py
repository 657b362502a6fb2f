"""The dashboard's list of pages. Start it with `efslp` or `streamlit run app.py`."""

import streamlit as st

from efslp.ui import server
from efslp.ui.linked import notice_arrival
from efslp.ui.plates.routes import ROUTES
from efslp.ui.turns import page_turn
from efslp.ui.visitors import welcome


def main() -> None:
    # Without an icon of our own, the browser would fetch each page's icon from Google.
    st.set_page_config(page_icon="🧠", layout="wide")
    pages = [
        st.Page("pages/train.py", title="Train", icon=":material/play_circle:", default=True),
        st.Page("pages/the_paper.py", title="The paper", icon=":material/menu_book:"),
        st.Page("pages/inside_a_soma.py", title="Inside a soma", icon=":material/function:"),
        st.Page("pages/smoothing.py", title="Smoothing and edges", icon=":material/blur_on:"),
        st.Page("pages/read_a_plate.py", title="Read a plate", icon=":material/directions_car:"),
        st.Page("pages/compare.py", title="Compare", icon=":material/bar_chart:"),
    ]
    your_data = [
        st.Page("pages/your_table.py", title="Your table", icon=":material/table:"),
        st.Page("pages/your_drawings.py", title="Your drawings", icon=":material/draw:"),
        st.Page("pages/your_plates.py", title="Your plates", icon=":material/school:"),
    ]
    page = st.navigation({"": pages, "Your data": your_data}, position="top")
    if welcome():
        notice_arrival(page.url_path)
        with page_turn():
            page.run()


app = st.App(main, routes=ROUTES, lifespan=server.lifespan, middleware=[server.own_names_only()])
