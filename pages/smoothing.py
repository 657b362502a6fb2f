"""Smoothing and edges: the paper's Fig. 2 from top to bottom, on one photo, ending in digits."""

import streamlit as st

from efslp.plates.paper.cutting import SAMPLE
from efslp.ui.kept import kept_result
from efslp.ui.plates.gallery import choose_photo
from efslp.ui.plates.layout import side_and_main
from efslp.ui.plates.uploads import offer_photos
from efslp.ui.smoothing.extras import show_oriented_edges, show_whole_photo
from efslp.ui.smoothing.finding import Found, find, show_finding
from efslp.ui.smoothing.reading import choose_network, show_reading
from efslp.ui.smoothing.settings import LINKED, choose_colour, choose_smoothing

LINKED.follow()
side, main = side_and_main()
with side:
    offer_photos()
    colour = choose_colour()
    photo = choose_photo(height=380, sample=SAMPLE.name)


def look() -> Found:
    with photo.opened() as image:
        return find(image, colour)


found = kept_result("smoothing-found", (photo.id, colour), look)
plate = found.plates[0] if found.plates else None
with main:
    if len(found.plates) > 1:
        numbered = {f"Plate {number}": each for number, each in enumerate(found.plates, 1)}
        look_at: dict = {"default": "Plate 1", "required": True, "label_visibility": "collapsed"}
        plate = numbered[str(st.pills("Plate", numbered, key=f"plate-{photo.id}", **look_at))]
    show_finding(found, plate)
    with st.container(horizontal=True):
        smoothing, net = choose_smoothing(), choose_network()
    if plate:
        show_reading(plate, smoothing, net)
    else:
        st.info("No plate or character was found here, so the steps are shown on the whole photo.")
    whole = st.expander("The same steps on the whole photo", not plate, on_change="rerun")
    if whole.open:
        with whole:
            show_whole_photo(found.photo, smoothing)
    if plate and (edges := st.expander("Oriented edges (ours)", on_change="rerun")).open:
        with edges:
            show_oriented_edges(plate)
