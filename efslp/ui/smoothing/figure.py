"""Steps as rows of pictures. Each can be saved, and pointing at a pixel shows its window."""

import base64
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import streamlit as st

from efslp.imaging.contours import ContourSteps
from efslp.ui.smoothing.settings import Smoothing

_SAVED_HEIGHT = 256  # A smaller picture is saved with each of its pixels as a square.


def show_figure(key: str, kind: str, steps: Iterable[str], votes: object = None) -> None:
    """`kind` is a class of figure.css, which lays the steps out."""
    figure = st.components.v2.component(
        "efslp_figure", html='<div class="figure"></div>', css=_source("css"), js=_source("js")
    )
    html = f'<div class="{kind}">{"".join(steps)}</div>'
    figure(key=key, data={"html": html, "votes": votes})


def step(title: str, note: str, tiles: Iterable[str], saved: np.ndarray | None = None) -> str:
    """`title` and `note` are plain text, and `tiles` are HTML."""
    save = ""
    if saved is not None:
        name = escape(title.lower().replace(".", "").replace(" ", "-"))
        save = f'<a download="{name}.png" href="{_png(saved)}">Save</a>'
    header = f"<header><h3>{escape(title)}</h3>{save}<p>{escape(note)}</p></header>"
    return f'<section>{header}<div class="tiles">{"".join(tiles)}</div></section>'


def picture_step(title: str, note: str, pictures: Sequence[np.ndarray]) -> str:
    """Grey or RGB pictures of one height. They are saved as one, side by side."""
    tiles = (
        f'<div data-column="{column}"><img alt="{escape(title)}" src="{_png(picture)}"></div>'
        for column, picture in enumerate(pictures)
    )
    zoom = max(_SAVED_HEIGHT // len(pictures[0]), 1)
    return step(title, note, tiles, np.hstack(pictures).repeat(zoom, 0).repeat(zoom, 1))


def votes_of(columns: Sequence[ContourSteps], smoothing: Smoothing) -> dict[str, Any]:
    """What the browser needs to show any pixel's window, and what came of it."""
    return {
        "window": smoothing.window,
        "filter": smoothing.filter,
        "greyPerLevel": smoothing.grey_per_level,
        "columns": [
            {name: _base64(getattr(each, name)) for name in ("levels", "smoothed", "contour")}
            for each in columns
        ],
    }


def _png(picture: np.ndarray) -> str:
    in_opencvs_order = picture[..., ::-1] if picture.ndim == 3 else picture
    return "data:image/png;base64," + _base64(cv2.imencode(".png", in_opencvs_order)[1])


def _base64(array: np.ndarray) -> str:
    return base64.b64encode(array.tobytes()).decode()


@cache
def _source(suffix: str) -> str:
    return Path(__file__).with_suffix(f".{suffix}").read_text("utf-8")
