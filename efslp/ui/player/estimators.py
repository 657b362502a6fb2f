"""The player for a `FuzzyPerceptron`."""

from collections.abc import Sequence
from copy import deepcopy

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike

from efslp.player.run import Run, membership_names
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
            trainer = fitted.start(X, y, initial=initial)
        test = None
        if held_out is not None and len(labels := np.asarray(held_out[1])):
            # A class that training never saw is numbered -1, so that every answer to it is wrong.
            numbers = {label: i for i, label in enumerate(fitted.classes_)}
            test = fitted.memberships(held_out[0]), np.array([numbers.get(c, -1) for c in labels])
        names = membership_names(input_names, fitted.fuzzifier_)
        st.session_state[slot] = fitted
        return [Run(trainer, list(fitted.classes_), test, names, image_shape)]

    runs = play(key, (net, X, y, held_out, initial, input_names, image_shape), start)
    if runs is None:
        return None
    fitted = st.session_state[slot]
    return fitted if fitted.__sklearn_is_fitted__() else fitted.finish(runs[0].trainer)
