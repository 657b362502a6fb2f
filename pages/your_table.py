"""Your table: train on a CSV file, see how it is fuzzified, and take the predictions away."""

from functools import partial

import streamlit as st

from efslp.errors import InputError
from efslp.tables.model import TableModel
from efslp.tables.task import HELD_OUT, TRAINING
from efslp.ui.kept import kept_result
from efslp.ui.player import watch_training
from efslp.ui.table.controls import choose_network, choose_table, choose_task
from efslp.ui.table.fuzzifying import show_fuzzifying
from efslp.ui.table.predictions import predict_new_rows, show_notes, show_results, show_score
from efslp.ui.text import plain

controls = st.container(horizontal=True, vertical_alignment="bottom")
notes = st.container(gap="xsmall")
stage, fuzzifying, results, new_rows = st.tabs(
    ["Training", "How the columns are fuzzified", "Predictions and model", "Predict new rows"]
)

table = model = None
try:
    with controls:
        name, table = choose_table()
        task = choose_task(name, table)
        net = choose_network()
    with notes:
        show_notes(task.notes)
    with stage:
        fitted = watch_training(
            net,
            *task.rows(TRAINING),
            key="table-player",
            held_out=task.rows(HELD_OUT),
            input_names=list(task.inputs.columns),
            image_shape=(8, 8) if name == "handwritten digits" else None,
        )
    if fitted is None:
        for tab in (fuzzifying, results):
            tab.caption("This appears when the training ends.")
    else:
        model = kept_result("table-trained", (task, fitted), partial(TableModel.of, task, fitted))
        with notes:
            show_score(task, model)
        with fuzzifying:
            show_fuzzifying(task, fitted.fuzzifier_)
        with results:
            show_results(task, model)
except InputError as error:
    notes.error(plain(error))

with new_rows:
    predict_new_rows(model, table)
