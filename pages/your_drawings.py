"""Your drawings: draw a character, see the somas answer, and teach them classes of your own."""

from functools import partial

import streamlit as st

from efslp import InputError, drawings, read_character
from efslp.imaging.contours import PATTERN_SIZE
from efslp.ui.drawing.classes import collected, offer_to_add, show_classes
from efslp.ui.drawing.pad import clear_pad, show_pad
from efslp.ui.drawing.views import show_answers, show_steps
from efslp.ui.kept import MOST_MODEL_BYTES, kept_result, kept_upload
from efslp.ui.player import watch_training
from efslp.ui.text import plain

page = st.container(horizontal=True, gap="medium")
side, main = page.container(width=256, gap="xsmall"), page.container()
with side:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Draw here**")
        st.button("Clear", on_click=clear_pad, icon=":material/ink_eraser:", type="tertiary")
    drawing = show_pad()
    offer_to_add()
    show_classes()
    saved = kept_upload("Open a saved model", "drawing-model", MOST_MODEL_BYTES)

# The row keeps its height while the pad is empty, so that the player does not jump.
answers = main.container(horizontal=True)
with answers.container(width=540, height=205, border=False, gap="xsmall"):
    if drawing:
        show_steps(drawing)
    else:
        st.caption("Draw a digit, a capital or a shape of your own, with mouse or finger.")

with answers.container(key="shipped-answer", gap="xsmall"):
    st.markdown("**Plate somas**", help="The plate reader's. They know type, not handwriting.")
    if drawing:
        character = read_character(drawings.picture(drawing), method="contour")
        show_answers([(character.text, character.confidence), *character.runners_up])

net, examples = None, dict(collected())
with main:
    if len(examples) < 2:
        st.info(
            "**Teach classes of your own.** Draw, name the class and press Add, about three times "
            "for each. Training starts as soon as there are two classes."
        )
    else:
        X, y = kept_result("drawing-patterns", examples, partial(drawings.training_set, examples))
        shape = (PATTERN_SIZE, PATTERN_SIZE)
        net = watch_training(drawings.new_network(), X, y, key="drawing-player", image_shape=shape)
        st.caption(f"Each drawing is learned with {drawings.COPIES - 1} bent and tilted copies.")
if net:
    name, icon = "drawings-model.safetensors", ":material/download:"
    side.download_button("Save your model", net.to_bytes, name, icon=icon, on_click="ignore")

with answers.container(key="your-answer", gap="xsmall"):
    st.markdown("**Your saved model**" if saved else "**Your somas**")
    try:
        if saved:
            net = kept_result("drawing-saved", saved, partial(drawings.load_network, saved.data))
        if net is None:
            st.caption("Not trained yet." if len(examples) < 2 else "Training.")
        elif drawing:
            show_answers(drawings.answers(net, drawing))
    except InputError as error:
        st.error(plain(error))
