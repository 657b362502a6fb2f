"""Thumbnails to choose a photo by: the visitor's own, then the samples."""

import base64
from functools import cache
from pathlib import Path

import streamlit as st

from efslp.imaging.loading import load_image
from efslp.plates.files.batch import find_images
from efslp.plates.files.boxes import as_jpeg, fitted
from efslp.plates.files.copies import KeptRow
from efslp.plates.samples import SAMPLES
from efslp.ui.plates.photo_list import my_photos
from efslp.ui.plates.photos import Photo, Sample
from efslp.ui.plates.review import offer_removal, offer_undo
from efslp.ui.plates.routes import close_up_url
from efslp.ui.text import plain

_FIRST_SAMPLE = "european_car.jpg"
_MOST_TILES = 9


def chosen_photo(sample: str = _FIRST_SAMPLE) -> Photo:
    """The photo that was last uploaded or picked, on any page, or else the sample of this name."""
    named = [photo for photo in sample_photos() if photo.name == sample]
    return my_photos().chosen or (my_photos().photos or named)[0]


def choose(photo: Photo) -> None:
    my_photos().chosen, my_photos().shows_table = photo, False


def sample_photos() -> list[Photo]:
    if "samples" not in st.session_state:
        st.session_state.samples = [Sample(name, data) for name, (data, _) in _samples().items()]
    return st.session_state.samples


def choose_photo(height: int = 350, sample: str = _FIRST_SAMPLE) -> Photo:
    """Of a long list, only the chosen photo's neighbours are shown."""
    photos, chosen = my_photos(), chosen_photo(sample)
    own = photos.photos
    place = own.index(chosen) if chosen in own else 0
    start = max(min(place - _MOST_TILES // 2, len(own) - _MOST_TILES), 0)
    shown = {photo: photo.rows(photos.reader) for photo in own[start : start + _MOST_TILES]}

    with st.container(height=height, border=False, gap="xsmall", key="gallery"):
        offer_undo(photos)
        if photos.files:
            with st.container(horizontal=True, vertical_alignment="center"):
                part = f"{start + 1:,}–{start + len(shown):,} of " * (len(shown) < len(own))
                st.caption(f"Your photos ({part}{len(own):,})")
                offer_removal(photos)
            with st.container(horizontal=True, gap="xxsmall", key="own-tiles"):
                for photo, rows in shown.items():
                    _tile(photo, _label(rows), chosen, plain(photo.name))
        st.caption("Samples: rendered, not photos")
        with st.container(horizontal=True, gap="xxsmall", key="sample-tiles"):
            for photo in sample_photos():
                _tile(photo, _title(photo.name), chosen)

    rules = [_rule(photo, _samples()[photo.name][1], "sample") for photo in sample_photos()]
    for photo, rows in shown.items():
        rules.append(_rule(photo, close_up_url(rows[0]), "own", any(row.doubtful for row in rows)))
    st.html(f"<style>{''.join(rules)}</style>")
    return chosen


def _tile(photo: Photo, label: str, chosen: Photo, name: str | None = None) -> None:
    key = f"tile-{'own' if name else 'sample'}-{photo.id}"
    kind = "primary" if photo is chosen else "secondary"
    st.button(label, key, name, choose, (photo,), type=kind, width=90)  # type: ignore[arg-type]


def _rule(photo: Photo, url: str, group: str, doubtful: bool = False) -> str:
    tile = f".st-key-tile-{group}-{photo.id} button"
    mark = f"{tile}::after {{ content: '!' }}" * doubtful
    return f"{tile}::before {{ background-image: url({url}) }} {mark}"


def _label(rows: tuple[KeptRow, ...]) -> str:
    texts = [row.text for row in rows if row.text]
    return plain(texts[0] + f" +{len(texts) - 1}" * (len(texts) > 1)) if texts else "No plate"


def _title(file: str) -> str:
    words = file.rpartition(".")[0].replace("two_row_", "").replace("_", " ").capitalize()
    return words.replace("Us ", "US ")


@cache
def _samples() -> dict[str, tuple[bytes, str]]:
    """Each file's bytes and thumbnail, by its name."""
    samples = {}
    for file in map(Path, find_images([str(SAMPLES)])[0]):
        thumbnail = base64.b64encode(as_jpeg(fitted(load_image(file), 180, 130))).decode()
        samples[file.name] = file.read_bytes(), f"data:image/jpeg;base64,{thumbnail}"
    return samples
