"""One photo in depth: its boxes, the answer, and why the somas gave it."""

import streamlit as st

from efslp.plates.files.batch import Reader
from efslp.plates.files.boxes import as_jpeg, fitted, with_boxes
from efslp.plates.results import Character, Plate
from efslp.ui.kept import kept_result
from efslp.ui.plates.answer import choose_row, show_answer, show_each_method, show_no_plate
from efslp.ui.plates.photos import Photo
from efslp.ui.plates.readers import readers
from efslp.ui.plates.row_chart import show_rows
from efslp.ui.text import plain
from efslp.ui.turns import background_turn

_WIDTH, _HEIGHT = 490, 330
_MOST_TO_COMPARE = 2  # characters


def show_in_depth(photo: Photo, reader: Reader) -> None:
    """The answer comes first, as the pictures take longer to make."""
    rows = [row for row in photo.read(reader) if row.plate]
    with st.container(horizontal=True, gap="small"):
        frame = st.container(width=_WIDTH, gap="xxsmall", key="photo")
        with st.container(gap="xsmall"):
            if photo.is_checked:
                texts = [plain(row.text) for row in photo.rows(reader) if row.text]
                st.info(f"Your table has {', '.join(texts) or 'no plate'} for this photo.")
            if plate := choose_row(rows, photo.id).plate_with_views() if rows else None:
                show_answer(plate)
                _say_who_found(plate, reader)
            else:
                show_no_plate(reader.method)
    with background_turn():
        with frame:
            _show_photo(photo, reader, [row.plate for row in rows if row.plate])
        if plate and len(plate.characters) <= _MOST_TO_COMPARE:
            show_each_method({name: _characters(photo, each) for name, each in readers().items()})
        if plate:
            show_rows(plate, reader.method)


def _say_who_found(plate: Plate, reader: Reader) -> None:
    if plate.colour:
        st.caption(f"Found by {plate.colour} density, as in the paper.")
    elif reader.fell_back(plate):
        st.caption("Green density found no plate, so this method fell back on our finder.")


def _show_photo(photo: Photo, reader: Reader, plates: list[Plate]) -> None:
    def boxed() -> tuple[bytes, float]:
        image = photo.preview()
        picture = fitted(image, 2 * _WIDTH, 2 * _HEIGHT)
        width = photo.copy.size[0] if photo.copy else image.shape[1]
        picture = with_boxes(picture, plates, picture.shape[1] / width)
        return as_jpeg(picture, 88), picture.shape[1] / len(picture)

    jpeg, aspect = kept_result("boxed-photo", (photo.id, reader), boxed)
    st.container(width=max(1, round(min(_WIDTH, _HEIGHT * aspect)))).image(jpeg, width="stretch")
    note = ", kept smaller to save memory" if photo.is_reduced else ""
    st.markdown(plain(photo.name) + note)


def _characters(photo: Photo, reader: Reader) -> tuple[Character, ...]:
    plate = photo.read(reader)[0].plate
    return plate.characters if plate else ()
