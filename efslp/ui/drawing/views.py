"""A drawing's way through the image steps, and what the somas make of it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import streamlit as st

from efslp.drawings import Drawing, steps
from efslp.ui.text import plain

LAYOUT = Path(__file__).with_name("layout.css")
_LEAST_SHARE = 0.005  # A rival with less would show as 0%.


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
    with st.container(key="pictures", gap="xsmall"):
        for caption, pixels in pictures.items():
            # A grey tint sets the picture off from a white page.
            st.image(np.minimum(pixels, 240), caption, width="stretch", output_format="PNG")
    st.caption("Smoothing changed the orange pixels. The contour is the somas' input.")


def show_answers(answers: Sequence[tuple[str, float]]) -> None:
    """The best in large type, then its nearest rivals."""
    (text, share), *rivals = answers[:3]
    st.subheader(f"{plain(text)} {share:.0%}", anchor=False)
    st.progress(min(share, 1.0))
    if shown := [f"{plain(text)} {share:.0%}" for text, share in rivals if share >= _LEAST_SHARE]:
        st.caption(", ".join(shown))
