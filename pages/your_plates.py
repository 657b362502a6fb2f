"""Your plates: check the readings, train on them, and keep the model."""

import streamlit as st

from efslp.plates.teaching import HELD_OUT
from efslp.ui.plates.layout import side_and_main
from efslp.ui.plates.photo_list import my_photos
from efslp.ui.plates.readers import (
    choose_own_model,
    offer_model_upload,
    own_models,
    read_with,
    readers,
)
from efslp.ui.plates.review import offer_removal, offer_undo, show_review
from efslp.ui.plates.teaching import (
    MOST_TAUGHT,
    PRACTICE_PLATES,
    TeachingRun,
    add_practice_plates,
    show_held_out,
    show_outcome,
    watch,
)
from efslp.ui.plates.uploads import offer_photos

STARTS = {False: "Onward from the shipped reader", True: "From scratch, on 32×32 contours"}
STEPS = ["1. Correct", "2. Train", "3. Before and after"]

photos, state = my_photos(), st.session_state
photos.use(readers()["Oriented"])
run: TeachingRun | None = state.get("teaching")


def start() -> None:
    if (last := state.get("teaching")) is None or last.prepared.done():
        share = state["plates-held-out"] / 100
        state["teaching"] = TeachingRun(photos, state["from-scratch"], share)
    state["plates-step"] = STEPS[1]


side, main = side_and_main()
with side:
    offer_photos(on_upload=lambda: state.update({"plates-step": STEPS[0]}))
    settings = st.container(gap="xsmall", key="settings")
with settings:
    st.radio(
        "Start",
        STARTS,
        format_func=STARTS.__getitem__,
        key="from-scratch",
        persist_state="session",
        help="Onward adds somas for your typeface, and keeps all that the reader knows. From "
        "scratch is the paper's way: it learns only the characters on your plates.",
    )
    st.slider(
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
    st.button(
        "Train",
        on_click=start,
        type="primary",
        disabled=not photos.photos,
        width="stretch",
        help=f"On up to {MOST_TAUGHT} plates: those that you checked, then the sure ones.",
    )
    outcome = st.container(gap="xsmall", key="outcome")
    offer_model_upload()

correct, train, compare = main.tabs(STEPS, key="plates-step", on_change="rerun")
with correct.container(gap="xsmall"):
    with st.container(horizontal=True, vertical_alignment="center"):
        if photos.files:
            st.caption("Checked and sure plates are learned as true. Those to check are left out.")
        offer_removal(photos)
        offer_undo(photos)
    if not photos.files:
        st.markdown(
            "**Does the reader stumble over your plates?** Upload about 25 photos of them, "
            "correct its readings, and train. Or practise on a typeface that it has never seen."
        )
        label = f"Use {PRACTICE_PLATES} rendered, dotted plates"
        st.button(label, on_click=add_practice_plates, args=(photos,), type="primary")
    elif correct.open:
        show_review(photos)

with train.container(gap="xsmall"):
    if run:
        watch(run, in_view=bool(train.open))
    else:
        st.info("Correct the texts, then press Train.")

with compare.container(gap="xsmall"):
    if run and run.taught:
        show_held_out(run, run.taught, photos)
    else:
        st.info("The held-out plates appear here when training has ended.")

if own_models():
    with outcome:
        name, own = choose_own_model()
        if own.taught:
            show_outcome(own.taught)
        wide: dict = {"width": "stretch"}
        icon = ":material/download:"
        st.download_button(
            "Save your model", lambda: own.file, own.file_name, icon=icon, on_click="ignore", **wide
        )
        if st.button("Read other plates with it", icon=":material/directions_car:", **wide):
            read_with(name)
            st.switch_page("pages/read_a_plate.py")
