"""The three views of the Smoothing page."""

import numpy as np
import streamlit as st

from efslp.imaging.contours import PATTERN_SIZE
from efslp.imaging.density import Densities
from efslp.imaging.oriented import DIRECTIONS, oriented_edges
from efslp.plates.files.boxes import fitted
from efslp.plates.reader import to_grey
from efslp.plates.results import Plate
from efslp.ui.plates.panels import show_panels
from efslp.ui.plates.steps import as_ink, character_greys, smoothing_panels, speckled

_ZOOM = "Scroll or drag to zoom, and double-click to go back."
_ARROWS = "→↘↓↙←↖↑↗"
_SHARES = {"zmax": 1, "showscale": True, "colorbar": {"thickness": 10, "len": 0.8}}


def show_smoothing(picture: np.ndarray, plate: Plate | None, key: str) -> None:
    """`plate` is as the contour method read it."""
    subjects: list[tuple[str, np.ndarray]] = []
    for row in plate.rows if plate else ():
        subjects += zip((c.text for c in row.characters), character_greys(row), strict=True)
    subjects += [("Row", plate.rows[-1].band)] if plate else []
    subjects += [("Photo", to_grey(picture))]
    with st.container(horizontal=True, gap="medium"):
        index = st.segmented_control(
            "Look at",
            range(len(subjects)),
            default=0,
            format_func=lambda i: subjects[i][0],
            key=f"subject-{key}",
            required=True,
            help="The characters are those that the contour method cut out and read.",
        )
        keep: dict = {"persist_state": "session"}
        count = st.slider("Levels", 2, 16, 2, key="levels", help="The reader uses 2.", **keep)
        window = st.slider("Window", 3, 9, 3, 2, key="window", help="The reader uses 3.", **keep)
        noise = st.slider("Add speckle", 0, 30, 0, format="%d%%", key="speckle", **keep)

    grey = speckled(subjects[index or 0][1], noise / 100)
    panels = smoothing_panels(grey, count, window)
    if grey.shape[1] > 2 * len(grey):
        show_panels(panels, 2, 440, f"{key}-{index}")
    else:
        in_columns = list(panels)[::2] + list(panels)[1::2]
        show_panels({name: panels[name] for name in in_columns}, 4, 440, f"{key}-{index}")
    st.caption(
        "The mean invents greys, so its contour thickens. The median agrees with the most frequent "
        f"value at two levels only. {_ZOOM}"
    )
    if plate is None:
        st.info("The contour method found no plate here, so there are no characters to show.")
        return
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        st.markdown("**5. The 32×32 patterns** that the somas were given", width=190)
        for pattern in (pattern for row in plate.rows for pattern in row.patterns):
            ink = as_ink(pattern.reshape(PATTERN_SIZE, PATTERN_SIZE))
            st.image(np.minimum(ink, 240).repeat(2, 0).repeat(2, 1), output_format="PNG")


def show_densities(picture: np.ndarray, maps: Densities, key: str) -> None:
    with st.container(horizontal=True, gap="medium"):
        st.image(fitted(picture, 400, 230))
        with st.container():
            st.markdown(
                "Korean plates of the paper's time were white on green. So it looks where **green "
                "is densest** and, among such places, where **white is densest** too. Hedges are "
                "green and walls are white, but a plate is both."
            )
            if maps.plate.max() < 0.5:
                st.info("Nothing here is densely green and white. Try the sample **Green car**.")
    panels = {"Green density": maps.green, "White density": maps.white, "Both": maps.plate}
    show_panels(panels, 3, 300, key, colorscale="viridis", **_SHARES)
    st.caption(f"Each is the share of such pixels in a window around the place. {_ZOOM}")


def show_edges(plate: Plate | None, key: str) -> None:
    """`plate` is as the oriented method read it."""
    if plate is None:
        st.info("No plate was found here, so there is no row to show. Try a sample.")
        return
    picture, words = st.columns(2, vertical_alignment="center")
    words.markdown(
        "The default method neither cuts nor smooths. It asks how strongly the grey of the "
        f"straightened row changes in each of {DIRECTIONS} directions, compared with the edges "
        "nearby. A window of these memberships slides along the row, and is the somas' input."
    )
    is_top = len(plate.rows) > 1 and words.toggle("Show the top row")
    band = plate.rows[0 if is_top else -1].band
    picture.image(fitted(band, 480, 120), output_format="PNG")
    edges = oriented_edges(band).T
    panels = {f"Lighter toward {arrow}": edges[d] for d, arrow in enumerate(_ARROWS)}
    show_panels(panels, 2, 460, f"{key}-{is_top}", colorscale="viridis", **_SHARES)
    st.caption(_ZOOM)
