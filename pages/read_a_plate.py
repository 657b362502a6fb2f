"""Read a plate: one photo in depth, or many in a table to check and download."""

import streamlit as st

from efslp.ui.plates.gallery import choose_photo
from efslp.ui.plates.in_depth import show_in_depth
from efslp.ui.plates.layout import side_and_main
from efslp.ui.plates.photo_list import my_photos
from efslp.ui.plates.readers import chosen_method, offer_methods, readers
from efslp.ui.plates.review import (
    choose_view,
    offer_downloads,
    offer_removal,
    offer_undo,
    show_review,
)
from efslp.ui.plates.uploads import offer_camera, offer_photos

photos, reader = my_photos(), readers()[chosen_method()]
photos.use(reader)
shows_table = photos.shows_table and photos.files

side, main = side_and_main()
with side:
    offer_photos()
    with st.container(gap="xsmall", key="settings"):
        offer_camera()
        offer_methods()
    if shows_table:
        with st.container(horizontal=True):
            offer_removal(photos)
            offer_undo(photos)
    else:
        photo = choose_photo(height=300)

with main:
    if photos.files:
        with st.container(horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
            choose_view(photos)
            with st.container(horizontal=True, gap="xsmall", width="content"):
                offer_downloads(photos)
    if shows_table:
        show_review(photos)
    else:
        show_in_depth(photo, reader)
