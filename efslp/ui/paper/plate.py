"""The figure of ten somas that learn to read the sample plate."""

from functools import cache

import numpy as np
import streamlit as st

from efslp.datasets.plate_digits import load_plate_digits
from efslp.imaging.contours import PATTERN_SIZE
from efslp.network.network import Network
from efslp.network.settings import Settings
from efslp.network.trainer import Trainer
from efslp.plates.alphabet import DIGITS
from efslp.plates.files.boxes import fitted
from efslp.plates.paper.answers import answers
from efslp.plates.paper.cutting import CutPlate
from efslp.player.plate import sample_plate
from efslp.ui.paper.drawing import kept

_STOPS = (0, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)  # patterns seen
_GENTLE = Settings(
    "paper",
    learning_rate=0.005,
    dynamic_rates=False,
    binding="input",
    weight_low=-0.001,
    weight_high=0.001,
)
_FOR, _AGAINST, _NEITHER = np.array([(0, 114, 178), (230, 130, 0), (245, 245, 245)])
_ZOOM = 4


def learning_to_read() -> None:
    seen = st.select_slider("Training patterns seen", _STOPS, _STOPS[-1], **kept("seen"))
    plate, networks = _run()
    network = networks[seen]
    st.image(
        _weights(network), "The weights of the somas 0 to 9", width="stretch", output_format="PNG"
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.image(fitted(plate.picture, 170, 110))
        text = "".join(answer.text for answer in answers(network, plate.contours, DIGITS))
        st.metric("The somas read", f"{text[:3]} {text[3:]}", width="content")


@cache
def _run() -> tuple[CutPlate, dict[int, Network]]:
    trainer, networks = Trainer(*load_plate_digits(), _GENTLE), {}
    for stop in _STOPS:
        while trainer.seen < stop:
            trainer.advance(stop - trainer.seen)
        networks[stop] = trainer.network.copy()
    return sample_plate(), networks


def _weights(network: Network) -> np.ndarray:
    """The ten somas' weights as pictures, in two rows of five."""
    weights = network.weights.reshape(2, 5, PATTERN_SIZE, PATTERN_SIZE, 1)
    shares = np.clip(weights / np.quantile(np.abs(weights), 0.99), -1, 1)
    colours = _NEITHER + np.abs(shares) * (np.where(shares > 0, _FOR, _AGAINST) - _NEITHER)
    framed = np.pad(colours, ((0, 0), (0, 0), (1, 1), (1, 1), (0, 0)), constant_values=255)
    sheet = np.vstack([np.hstack(row) for row in framed]).astype(np.uint8)
    return sheet.repeat(_ZOOM, 0).repeat(_ZOOM, 1)
