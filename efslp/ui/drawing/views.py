"""A drawing's way through the image steps, and what the somas make of it."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from efslp.drawings import Drawing, steps
from efslp.ui.text import plain

_ZOOM = 4


def show_steps(drawing: Drawing) -> None:
    stages = steps(drawing)
    smoothed = np.dstack([stages.smoothed * np.uint8(255)] * 3)
    smoothed[stages.smoothed != stages.levels] = (230, 159, 0)
    pictures = {
        "1. At 32×32": stages.grey,
        "2. Two levels": stages.levels * np.uint8(255),
        "3. Smoothed": smoothed,
        "4. Contour": (1 - stages.contour) * np.uint8(255),
    }
    with st.container(horizontal=True, gap="xsmall"):
        for caption, pixels in pictures.items():
            large = pixels.repeat(_ZOOM, axis=0).repeat(_ZOOM, axis=1)
            # A grey tint sets the picture off from a white page.
            st.image(np.minimum(large, 240), caption, output_format="PNG")
    st.caption("Smoothing changed the orange pixels. The contour is the somas' input.")


def show_answers(answers: Sequence[tuple[str, float]]) -> None:
    """The best in large type, then its nearest rivals."""
    for rank, (text, share) in enumerate(answers[:3]):
        if rank == 0:
            st.subheader(f"{plain(text)} {share:.0%}", anchor=False)
        st.progress(min(share, 1.0), f"{plain(text)} {share:.0%}" if rank else None)
