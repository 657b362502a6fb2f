"""The ways into a visitor's album: the uploader and the camera."""

from collections.abc import Callable

import streamlit as st

from efslp.plates.files.batch import FileReading
from efslp.ui.memory import NO_ROOM
from efslp.ui.patches import TURNED_AWAY, release
from efslp.ui.plates.photos import MOST_UPLOAD_MB, Photo, PhotoList, Reader, shipped_reader
from efslp.ui.text import plain

_MOST_MESSAGES = 5


def my_photos() -> PhotoList:
    return st.session_state.setdefault("album", PhotoList())


def offer_upload(camera: bool = False, on_upload: Callable[[], None] = lambda: None) -> None:
    # A new key empties the widget, whose files are the album's from then on.
    turn = st.session_state.get("upload-turn", 0)

    def receive(key: str) -> None:
        given = st.session_state.get(key) or []
        files = given if isinstance(given, list) else [given]
        album = my_photos()
        album.receive([])
        for file in files:
            name = file.name if files is given else "camera.jpg"
            if file.type == TURNED_AWAY:
                album.refused.append(FileReading(name, error=NO_ROOM))
            else:
                album.waiting.append(Photo(name, file.getvalue()))
            release(file)
        st.session_state["upload-turn"] = turn + 1
        on_upload()

    st.file_uploader(
        "Drop photos of cars or plates here",
        accept_multiple_files=True,
        key=(key := f"photos-{turn}"),
        on_change=receive,
        args=(key,),
        max_upload_size=MOST_UPLOAD_MB,
    )
    if camera and st.toggle("Use the camera", help="Browsers allow it on localhost or HTTPS."):
        st.camera_input(
            "Camera",
            key := f"camera-{turn}",
            on_change=receive,
            args=(key,),
            resolution="1080p",  # or it would be that of the small preview
            label_visibility="collapsed",
        )


def offer_photos() -> None:
    offer_upload()
    take_uploads(shipped_reader())


def take_uploads(reader: Reader) -> None:
    """Read what has been uploaded, and give each file that cannot be read one line."""
    album = my_photos()
    if total := len(album.waiting):
        bar = st.empty()
        for done in range(total):
            bar.progress(done / total, f"Reading {done + 1} of {total}")
            if album.waiting:  # A page's old script run can overlap its new one.
                album.take_next(reader)
        bar.empty()
    many = len(album.refused) > _MOST_MESSAGES
    with st.expander(f"{len(album.refused)} files were not read") if many else st.container():
        for refusal in album.refused:
            st.error(f"{plain(refusal.file)} {refusal.error}")
