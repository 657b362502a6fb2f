"""Each photo with its reading, to be corrected."""

import io

import streamlit as st
from PIL import Image

from efslp.errors import InputError
from efslp.plates.files.boxes import fitted
from efslp.plates.teaching.aligning import clean_text
from efslp.plates.teaching.practice import practice_plates
from efslp.ui.plates.photos import Photo, PhotoList
from efslp.ui.text import plain

PRACTICE_PLATES = 25


def add_practice_plates(album: PhotoList) -> None:
    """They come with their true texts, as if they had been corrected."""
    photos = []
    for number, (image, text) in enumerate(practice_plates(PRACTICE_PLATES), 1):
        file = io.BytesIO()
        Image.fromarray(image).save(file, "JPEG", quality=92)
        photos.append(Photo(f"rendered-{number}.jpg", file.getvalue(), text=text))
    album.receive(photos)


def show_corrections(album: PhotoList) -> None:
    st.caption(
        "Make each text right: top row first, without small print. What stands here is learned "
        "as true, so look twice where the remark is orange. An empty text leaves the photo out."
    )
    with st.container(horizontal=True, gap="xsmall", key="corrections"):
        for photo in album.photos:
            with st.container(width=192, gap=None):
                _card(album, photo)


def _card(album: PhotoList, photo: Photo) -> None:
    key = f"text-{photo.id}"
    st.html(f'<img class="to-correct" src="{photo.thumbnail}" alt="">')
    with st.container(horizontal=True, gap="xxsmall", vertical_alignment="center", wrap=False):
        st.text_input(
            f"Text of {plain(photo.name)}",
            photo.text,
            key=key,
            max_chars=20,
            on_change=lambda: setattr(photo, "text", st.session_state[key]),
            label_visibility="collapsed",
            autocomplete="off",
        )
        if st.button(
            "", f"zoom-{photo.id}", "See it whole", icon=":material/zoom_in:", type="tertiary"
        ):
            _show_whole(album, photo)
    st.caption(_remark(photo))


def _remark(photo: Photo) -> str:
    """In orange where the text may be wrong: an unchecked guess, or a slip of the keyboard."""
    try:
        text = clean_text(photo.text)
    except InputError as error:
        return f"left out: {plain(error)}" if photo.text else "left out"
    if text == photo.first_read:
        return "as read" if photo.was_sure else ":orange[**a guess: check it**]"
    if photo.was_sure:
        return f":orange[**surely read as {photo.first_read}**]"
    return f"read as {photo.first_read or 'nothing'}"


@st.dialog("The whole photo", width="large")
def _show_whole(album: PhotoList, photo: Photo) -> None:
    with photo.opened() as image:
        picture = fitted(image, 1100, 520)
    st.image(picture, plain(photo.name))
    if st.button("Remove this photo"):
        album.remove([photo])
        st.rerun()
