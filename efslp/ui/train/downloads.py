"""A finished run as files: a page that plays it, its history and its models."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from efslp.player.lessons.choices import Choices
from efslp.player.lessons.problem import problem_of
from efslp.player.page import run_page
from efslp.player.run import Run
from efslp.ui.player.component import viewing_of
from efslp.ui.train.chosen import PLAYER
lazy from efslp.tables.export import to_csv


def offer_downloads(choices: Choices, runs: Sequence[Run] | None) -> None:
    """The files are made only when they are asked for."""
    with st.popover("Download", icon=":material/download:", width="stretch", disabled=not runs):
        if not runs:
            return
        recording = viewing_of(PLAYER).recording
        st.download_button(
            "This run (HTML)",
            lambda: run_page(recording, f"{choices['data']}: a training run").html,
            "run.html",
            "text/html",
            help="One file that plays this run in any browser, with no server.",
            on_click="ignore",
        )
        table = partial(history_csv, runs)
        st.download_button("History (CSV)", table, "history.csv", "text/csv", on_click="ignore")
        for number, run in enumerate(runs, 1):
            st.download_button(
                f"Model: {run.title}" if run.title else "Model",
                partial(_model_file, choices, run),
                f"model-{number}.safetensors" if run.title else "model.safetensors",
                on_click="ignore",
            )


def history_csv(runs: Sequence[Run]) -> bytes:
    rows = [
        (run.title or run.trainer.settings.rule_name, *row)
        for run in runs
        for row in zip(*(column.tolist() for column in run.trainer.history.values()), strict=True)
    ]
    return to_csv(("run", *runs[0].trainer.history), rows)


def _model_file(choices: Choices, run: Run) -> bytes:
    return problem_of(choices).model(run).to_bytes()
