"""Thumbnails to choose a photo by: the visitor's own, then the samples."""

from collections.abc import Callable
from functools import cache

import streamlit as st

from efslp.imaging.loading import load_image
from efslp.plates.files.batch import find_images
from efslp.plates.samples import SAMPLES
from efslp.ui.plates.photos import Photo, data_url
from efslp.ui.plates.uploads import my_photos
from efslp.ui.text import plain


def chosen_photo(sample: str = "european_car.jpg") -> Photo:
    """The photo that was last uploaded or picked, on any page, or else the sample of this name."""
    album = my_photos()
    named = [photo for photo in sample_photos() if photo.name == sample]
    return album.chosen or (album.photos or named)[0]


def choose(photo: Photo) -> None:
    my_photos().chosen = photo


def sample_photos() -> list[Photo]:
    if "samples" not in st.session_state:
        st.session_state.samples = [
            Photo(name, data, thumbnail=url) for name, data, url in _samples()
        ]
    return st.session_state.samples


def choose_photo(
    caption: Callable[[Photo], str] = lambda photo: photo.text or "No plate",
    height: int = 350,
    sample: str = "european_car.jpg",
) -> Photo:
    """`caption` labels one of the visitor's photos. The choice holds on every page."""
    album, samples, chosen = my_photos(), sample_photos(), chosen_photo(sample)

    with st.container(height=height, border=False, gap="xsmall", key="gallery"):
        if album.photos:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(f"Your photos ({len(album.photos)})")
                st.button(
                    "Remove all", on_click=album.remove, args=(album.photos,), type="tertiary"
                )
            _tiles({photo: caption(photo) for photo in album.photos}, chosen)
        st.caption("Samples: rendered, not photos")
        _tiles({photo: _title(photo.name) for photo in samples}, chosen)
    rules = [
        f".st-key-tile-{photo.id} button::before {{ background-image: url({photo.thumbnail}) }}"
        for photo in album.photos + samples
    ]
    st.html(f"<style>{''.join(rules)}</style>")
    return chosen


def _tiles(labels: dict[Photo, str], chosen: Photo) -> None:
    with st.container(horizontal=True, gap="xxsmall"):
        for photo, label in labels.items():
            st.button(
                label,
                f"tile-{photo.id}",
                help=plain(photo.name) if photo in my_photos().photos else None,
                on_click=setattr,
                args=(my_photos(), "chosen", photo),
                type="primary" if photo is chosen else "secondary",
                width=90,
            )


def _title(file: str) -> str:
    words = file.rpartition(".")[0].replace("two_row_", "").replace("_", " ").capitalize()
    return words.replace("Us ", "US ")


@cache
def _samples() -> list[tuple[str, bytes, str]]:
    files = [SAMPLES / name for name in find_images([str(SAMPLES)])]
    return [
        (file.name, file.read_bytes(), data_url(load_image(file), (180, 130))) for file in files
    ]
