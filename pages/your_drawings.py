"""Your drawings: draw a character, see the somas answer, and teach them classes of your own."""

import streamlit as st

from efslp import drawings, read_character
from efslp.ui.drawing.classes import offer_to_add, show_classes
from efslp.ui.drawing.collection import offer_undo
from efslp.ui.drawing.model import offer_to_open, train
from efslp.ui.drawing.pad import clear_pad, show_pad
from efslp.ui.drawing.views import LAYOUT, show_answers, show_steps
from efslp.ui.networks import offer_network

st.html(LAYOUT)
page = st.container(key="drawings-page")
with page.container(key="pad-side", gap="xsmall"):
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Draw here**")
        st.button("Clear", on_click=clear_pad, icon=":material/ink_eraser:", type="tertiary")
    drawing = show_pad()
    offer_to_add()

with page.container(key="answers", horizontal=True):
    with st.container(horizontal=True, wrap=False, width=340):
        shipped = st.container(key="shipped-answer", gap="xsmall")
        yours = st.container(key="your-answer", gap="xsmall")
    shipped.markdown("**Plate somas**", help="The plate reader's. They know type, not handwriting.")
    yours.markdown("**Your somas**")
    with st.container(width=480, gap="xsmall"):
        if drawing:
            show_steps(drawing)
        else:
            st.caption("Draw a digit, a capital or a shape of your own, with mouse or finger.")
if drawing:
    character = read_character(drawings.picture(drawing), method="contour")
    with shipped:
        show_answers([(character.text, character.confidence), *character.runners_up])

with page.container(key="classes", gap="xsmall"):
    show_classes()
    offer_undo()
    saving = st.container()
    offer_to_open()

with page.container(key="training"):
    net, description = train()
with yours:
    if net and drawing:
        show_answers(drawings.answers(net, drawing))
    st.caption(description)
if net:
    offer_network("Your drawings", net)
    name, icon = "drawings-model.safetensors", ":material/download:"
    saving.download_button("Save your model", net.to_bytes, name, icon=icon, on_click="ignore")
