"""Train's run: play it, and offer the network that it ends with to the other pages."""

from collections.abc import Sequence

import streamlit as st

from efslp.errors import InputError
from efslp.player.lessons.choices import DIGITS, Choices, in_use
from efslp.player.lessons.problem import problem_of, start_runs
from efslp.player.run import Run
from efslp.ui.kept import kept_result
from efslp.ui.networks import offer_network
from efslp.ui.player.component import play, viewing_of
from efslp.ui.train.chosen import PLAYER
from efslp.ui.train.data import EDITABLE, edit
from efslp.ui.train.plate import ChosenPlate


def train(choices: Choices, plate: ChosenPlate) -> Sequence[Run] | None:
    """Returns the runs once they have ended."""
    try:
        runs = play(
            PLAYER,
            recipe=(in_use(choices), plate.name),
            start=lambda: start_runs(choices, plate.cut),
            on_click=edit if choices["data"] in EDITABLE else None,
            shared=choices["data"] != "Your points" and not plate.is_own,
        )
    except InputError as error:
        st.error(str(error))
        return None
    if runs and choices["data"] == DIGITS:
        # Of a race, the first network.
        net = kept_result(
            "train-network", viewing_of(PLAYER).id, lambda: problem_of(choices).model(runs[0])
        )
        offer_network("Train", net)
    return runs
