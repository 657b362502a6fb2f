"""The table in which readings are checked, on Read a plate and on Your plates."""

from contextlib import suppress

import streamlit as st

from efslp.errors import InputError
from efslp.plates.files.export import as_csv, as_json, as_xlsx
from efslp.ui.plates.components import mount
from efslp.ui.plates.photo_list import PhotoList
from efslp.wording import counted

_VIEWS = {False: "One photo", True: "Table"}
_FORMATS = {"Excel": ("xlsx", as_xlsx), "CSV": ("csv", as_csv), "JSON": ("json", as_json)}
_HELP = {"Excel": "Best for any spreadsheet program, which would turn a CSV's 0012 into 12."}


def choose_view(photos: PhotoList) -> None:
    """An upload sets it too: the table for several photos, and the photo itself for one."""
    st.session_state["photos-view"] = _VIEWS[photos.shows_table]

    def keep() -> None:
        photos.shows_table = st.session_state["photos-view"] == _VIEWS[True]

    st.segmented_control(
        "View",
        list(_VIEWS.values()),
        key="photos-view",
        on_change=keep,
        required=True,
        label_visibility="collapsed",
    )


def show_review(photos: PhotoList) -> None:
    def open_photo() -> None:
        with suppress(InputError):
            photo = photos[st.session_state["photo-review"]["open"]]
            if not photo.error:
                photos.chosen, photos.shows_table = photo, False
                st.switch_page("pages/read_a_plate.py")

    def remove_photo() -> None:
        with suppress(InputError):
            photos.remove([photos[st.session_state["photo-review"]["remove"]]])

    # The table fetches its rows itself, and again whenever this data changes.
    data = {"token": photos.token, "version": photos.version}
    callbacks = {"on_open_change": open_photo, "on_remove_change": remove_photo}
    mount("review", ("requests", "boxing"), data, **callbacks)


def offer_downloads(photos: PhotoList) -> None:
    """Each file is made at the click, so it holds every edit."""
    for label, (suffix, export) in _FORMATS.items():
        st.download_button(
            label,
            lambda export=export: export(photos.readings()),  # type: ignore[misc]
            f"plates.{suffix}",
            help=_HELP.get(label),
            icon=":material/download:",
            on_click="ignore",
        )


def offer_removal(photos: PhotoList) -> None:
    if photos.files:
        st.button("Remove all", on_click=lambda: photos.remove(photos.files), type="tertiary")


def offer_undo(photos: PhotoList) -> None:
    if photos.removed:
        label = f"Undo: bring back {counted(len(photos.removed), 'photo')}"
        st.button(label, on_click=photos.undo_removal, icon=":material/undo:", type="tertiary")
