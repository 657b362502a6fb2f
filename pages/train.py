"""Train: pick the data and the settings, and watch the network learn."""

import streamlit as st

from efslp.ui.player import play
from efslp.ui.train.chosen import chosen
from efslp.ui.train.controls import choose_settings
from efslp.ui.train.data import EDITABLE, choose_problem, edit
from efslp.ui.train.downloads import offer_downloads
from efslp.ui.train.layout import compact_page
from efslp.ui.train.lessons import offer_lessons
from efslp.ui.train.link import read_link, write_link

read_link()
with compact_page():
    offer_lessons()
    with st.container(key="settings"):
        racers = choose_settings()

    stage = st.container(horizontal=True, key="stage")
    side, screen = stage.container(width=170, key="data-controls"), stage.container()
    with side:
        problem = choose_problem(chosen("seed"))
    write_link()
    with screen:
        runs = play(
            "player",
            recipe=(problem, racers),
            start=lambda: [problem.start(settings, title) for title, settings in racers.items()],
            on_click=edit if chosen("data") in EDITABLE else None,
        )
    with side:
        offer_downloads(problem, runs)
