"""The player for a `FuzzyPerceptron`."""

from collections.abc import Sequence
from copy import deepcopy

import streamlit as st
from numpy.typing import ArrayLike

from efslp.player.estimators import start_run
from efslp.player.run import Run
from efslp.ui.memory import table_turn
from efslp.ui.player.component import play
lazy from efslp.estimator import FuzzyPerceptron
lazy from efslp.network.network import Network


def watch_training(
    net: FuzzyPerceptron,
    X: ArrayLike,
    y: ArrayLike,
    *,
    key: str,
    held_out: tuple[ArrayLike, ArrayLike] | None = None,
    initial: Network | None = None,
    input_names: Sequence[str] = (),
    image_shape: tuple[int, int] | None = None,
) -> FuzzyPerceptron | None:
    """Fit a copy of `net` in the player, and return it; or None while it is still training.

    The run starts afresh only when an argument changes. `input_names` are those of X's columns,
    and `initial` gives the first weights.
    """
    slot = f"{key}-estimator"

    def start() -> list[Run]:
        fitted = deepcopy(net)
        with table_turn:
            run = start_run(fitted, X, y, held_out, initial, input_names, image_shape)
        st.session_state[slot] = fitted
        return [run]

    runs = play(key, (net, X, y, held_out, initial, input_names, image_shape), start)
    if runs is None:
        return None
    fitted = st.session_state[slot]
    return fitted if fitted.__sklearn_is_fitted__() else fitted.finish(runs[0].trainer)
