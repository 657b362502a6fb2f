"""Read a plate: a sample, uploads or the camera; the text, how sure it is, and why."""

from functools import partial

import streamlit as st
from PIL import Image

from efslp.plates.files.boxes import with_boxes
from efslp.plates.files.export import as_csv, as_json
from efslp.ui.kept import kept_result
from efslp.ui.plates.answer import choose_plate, short_answer, show_answer, show_no_plate
from efslp.ui.plates.gallery import choose_photo
from efslp.ui.plates.layout import side_and_main
from efslp.ui.plates.readers import choose_reader
from efslp.ui.plates.row_chart import show_rows
from efslp.ui.plates.uploads import my_photos, offer_upload, take_uploads
from efslp.ui.text import plain

side, main = side_and_main()
with side:
    offer_upload(camera=True)
    reader = choose_reader()
with main.container():
    take_uploads(reader)
album = my_photos()

with side:
    photo = choose_photo(lambda photo: short_answer(photo.plates(reader)), height=350)
    if album.photos:
        readings = album.readings(reader)
        with st.container(horizontal=True, gap="xsmall"):
            for kind, export in (("CSV", as_csv), ("JSON", as_json)):
                st.download_button(
                    kind,
                    partial(export, readings),
                    f"plates.{kind.lower()}",
                    help="The readings of all your photos.",
                    icon=":material/download:",
                    on_click="ignore",
                    width="stretch",
                )
plates = photo.plates(reader)


def boxed() -> Image.Image:
    with photo.opened() as image:
        return with_boxes(image, plates)


with main:
    with st.container(horizontal=True, gap="medium"):
        with st.container(width=490, gap="xxsmall", key="photo"):
            picture = kept_result("boxed-photo", (photo.id, reader), boxed)
            width = max(1, round(min(490, 330 * picture.width / picture.height)))
            st.container(width=width).image(picture, width="stretch", output_format="JPEG")
            note = ", kept smaller to save memory" if photo.shrunk else ""
            st.caption(plain(photo.name) + note)
        with st.container(gap="xsmall"):
            if plates:
                plate = choose_plate(plates, str(photo.id))
                show_answer(plate)
            else:
                show_no_plate(reader.model.method)
    if plates:
        show_rows(plate, reader.model.method)
