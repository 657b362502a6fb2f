"""Train: pick the data and the settings, and watch the network learn."""

import streamlit as st

from efslp.player.lessons.choices import DIGITS
from efslp.ui.train.chosen import all_chosen, chosen
from efslp.ui.train.controls import offer_settings
from efslp.ui.train.data import offer_data
from efslp.ui.train.downloads import offer_downloads
from efslp.ui.train.layout import compact_page
from efslp.ui.train.lessons import offer_lessons
from efslp.ui.train.link import read_link, write_link
from efslp.ui.train.plate import ChosenPlate, choose_plate
from efslp.ui.train.run import train

read_link()
with compact_page():
    offer_lessons()
    with st.container(key="settings"):
        offer_settings()

    stage = st.container(horizontal=True, key="stage")
    side, screen = stage.container(width=170, key="data-controls"), stage.container()
    with side:
        offer_data()
        plate = choose_plate() if chosen("data") == DIGITS else ChosenPlate()
    write_link()
    choices = all_chosen()
    with screen:
        runs = train(choices, plate)
    with side:
        offer_downloads(choices, runs)
