"""The ways into a visitor's list of photos: the uploader and the camera."""

from collections.abc import Callable

import streamlit as st
from streamlit.typing import UploadedFile

from efslp.errors import InputError
from efslp.imaging.loading import SUFFIXES
from efslp.ui.memory import NO_ROOM
from efslp.ui.patches import TURNED_AWAY, release
from efslp.ui.plates.components import mount
from efslp.ui.plates.photo_list import AT_ONCE, my_photos
from efslp.ui.plates.photos import Photo
from efslp.ui.plates.routes import MOST_UPLOAD_BYTES


def offer_photos(on_upload: Callable[[], object] = lambda: None) -> None:
    """A drop zone with its own progress and errors. An upload reruns the page."""
    limits = {"atOnce": AT_ONCE, "mostBytes": MOST_UPLOAD_BYTES, "suffixes": SUFFIXES}
    data = {"token": my_photos().token} | limits
    mount("uploader", ("requests",), data, on_uploaded_change=on_upload)


def offer_camera() -> None:
    if not st.toggle("Use the camera", help="Browsers allow it on localhost or HTTPS."):
        return
    # A new key empties the widget, whose photo is the list's from then on.
    key = f"camera-{st.session_state.setdefault('camera-shots', 0)}"

    def receive() -> None:
        if not isinstance(file := st.session_state.get(key), UploadedFile):
            return
        try:
            if file.type == TURNED_AWAY:
                raise InputError(NO_ROOM)
            my_photos().add([Photo("camera.jpg", file.getvalue())])
        except InputError as error:
            st.toast(str(error))
        release(file)
        st.session_state["camera-shots"] += 1

    # Without a resolution, the photo would be as small as the preview.
    st.camera_input(
        "Camera", key, on_change=receive, resolution="1080p", label_visibility="collapsed"
    )
