"""Your plates: correct the readings, train on them, and keep the model."""

import streamlit as st

from efslp import InputError
from efslp.plates.teaching import HELD_OUT
from efslp.ui.kept import kept_upload
from efslp.ui.plates.corrections import PRACTICE_PLATES, add_practice_plates, show_corrections
from efslp.ui.plates.layout import side_and_main
from efslp.ui.plates.photos import shipped_reader
from efslp.ui.plates.readers import MOST_READER_BYTES, adopt_saved, own_model
from efslp.ui.plates.teaching import prepare, show_held_out, show_outcome, watch
from efslp.ui.plates.uploads import my_photos, offer_upload, take_uploads
from efslp.ui.text import plain

STARTS = {False: "Onward from the shipped reader", True: "From scratch, on 32×32 contours"}
STEPS = ["1. Correct", "2. Train", "3. Before and after"]

side, main = side_and_main()
album, state = my_photos(), st.session_state
with side:
    offer_upload(on_upload=lambda: state.update({"plates-step": STEPS[0]}))
with main.container():
    take_uploads(shipped_reader())

with side:
    from_scratch = st.radio(
        "Start",
        STARTS,
        format_func=STARTS.__getitem__,
        key="from-scratch",
        persist_state="session",
        help="Onward adds somas for your typeface, and keeps all that the reader knows. From "
        "scratch is the paper's way: it learns only the characters on your plates.",
    )
    share = st.slider(
        "Plates held out",
        0,
        50,
        round(100 * HELD_OUT),
        5,
        format="%d%%",
        key="plates-held-out",
        persist_state="session",
        help="They are kept out of the training, to test on.",
    )
    pressed = st.button("Train", type="primary", disabled=not album.photos, width="stretch")
    outcome = st.container(gap="xsmall", key="outcome")
    saved = kept_upload("Open a saved model", "reader-file", MOST_READER_BYTES)
    adopt_saved(saved)

with main.container():
    try:
        if pressed:
            state["teaching"] = prepare(album.photos, from_scratch, share / 100)
            state["plates-step"] = STEPS[1]
    except InputError as error:
        st.error(plain(error))
teaching = state.get("teaching")
correct, train, compare = main.tabs(STEPS, key="plates-step", on_change="rerun")

with correct.container(gap="xsmall"):
    if not album.photos:
        st.markdown(
            "**Does the reader stumble over your plates?** Upload about 25 photos of them, "
            "correct its readings, and train. Or practise on a typeface that it has never seen."
        )
        label = f"Use {PRACTICE_PLATES} rendered, dotted plates"
        st.button(label, on_click=add_practice_plates, args=(album,), type="primary")
    elif correct.open:
        show_corrections(album)
        st.button("Remove all photos", on_click=album.remove, args=(album.photos,))

with train.container(gap="xsmall"):
    if teaching and teaching.skipped:
        st.expander(f"Plates left out: {len(teaching.skipped)}").write(
            "  \n".join(teaching.skipped)
        )
    if teaching:
        watch(teaching)
        st.caption("The class “–” is no character; “|” is a bare stroke, a 1 or an I.")
    else:
        st.info("Correct the texts, then press Train.")

with compare.container(gap="xsmall"):
    if teaching and teaching.model:
        show_held_out(teaching)
    else:
        st.info("The held-out plates appear here when training has ended.")

with outcome:
    if teaching and teaching.model:
        show_outcome(teaching)
    if model := own_model():
        name, icon = "plate-reader.safetensors", ":material/download:"
        st.download_button(
            "Save your model", model.to_bytes, name, icon=icon, on_click="ignore", width="stretch"
        )
        st.page_link(
            "pages/read_a_plate.py",
            label="Read other plates with it",
            icon=":material/directions_car:",
        )
