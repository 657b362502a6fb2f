"""A finished run's history and model, as files."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from efslp.tables.export import to_csv
from efslp.ui.player import Run
from efslp.ui.train.problem import Problem


def offer_downloads(problem: Problem, runs: Sequence[Run] | None) -> None:
    """The files are made only when they are asked for."""
    with st.popover("Download", icon=":material/download:", width="stretch", disabled=not runs):
        if not runs:
            return
        table = partial(history_csv, runs)
        st.download_button("History (CSV)", table, "history.csv", "text/csv", on_click="ignore")
        for number, run in enumerate(runs, 1):
            st.download_button(
                f"Model: {run.title}" if run.title else "Model",
                partial(_model_file, problem, run),
                f"model-{number}.safetensors" if run.title else "model.safetensors",
                on_click="ignore",
            )


def history_csv(runs: Sequence[Run]) -> bytes:
    rows = [
        (run.title or run.trainer.settings.rule, *row)
        for run in runs
        for row in zip(*(column.tolist() for column in run.trainer.history.values()), strict=True)
    ]
    return to_csv(("run", *runs[0].trainer.history), rows)


def _model_file(problem: Problem, run: Run) -> bytes:
    return problem.model(run).to_bytes()
