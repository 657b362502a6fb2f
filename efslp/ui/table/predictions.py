"""Show and offer a model's predictions, for its own table or for new rows."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from efslp.errors import InputError
from efslp.tables.model import Predictions, TableModel
from efslp.tables.reading import Table
from efslp.tables.task import HELD_OUT, TRAINING, Task
from efslp.ui.kept import MOST_MODEL_BYTES, kept_result, kept_upload
from efslp.ui.memory import table_turn
from efslp.ui.table.controls import read_upload, upload_table
from efslp.ui.text import plain

SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_NOTES = 1_000, 40, 5


def show_results(task: Task, model: TableModel) -> None:
    predictions = kept_result("table-results", model, partial(_predict, model, task.table))
    scores = [
        f"**{predictions.accuracy(task.labels, rows):.1%}** of {rows.sum():,} {name} rows"
        for part, name in ((HELD_OUT, "held-out"), (TRAINING, "training"))
        if (rows := task.parts == part).any()
    ]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"Right: {' and '.join(scores)}.")
        _offer(predictions, task.parts, "table-results-csv")
        name, icon = "table-model.safetensors", ":material/download:"
        st.download_button("Model", model.to_bytes, name, icon=icon, on_click="ignore")
    _show_rows(predictions, task.label, task.parts)


def predict_new_rows(trained: TableModel | None, table: Table | None) -> None:
    """Either upload is optional: the page's own model or table stands in for it."""
    try:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            saved = kept_upload("A saved model, or the one above", "table-model", MOST_MODEL_BYTES)
            if rows := upload_table("New rows, or the table above", "table-new-rows"):
                table = read_upload(rows, "table-new-cells")
        model = trained
        if saved:
            model = kept_result("table-saved", saved, lambda: TableModel.load(saved.data))
        if not (model and table and (saved or rows)):
            st.caption("Columns are found by name, and the label column may be absent.")
            return
        predictions = kept_result("table-new", (model, table), partial(_predict, model, table))
    except InputError as error:
        st.error(plain(error))
        return
    show_notes(predictions.notes)
    accuracy = predictions.accuracy(model.truth(table))
    matched = "" if accuracy is None else f" **{accuracy:.1%}** of their labels are matched."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"Predicted {len(predictions.labels):,} rows.{matched}")
        _offer(predictions, None, "table-new-csv")
    _show_rows(predictions, model.label and table.find(model.label), None)


def show_notes(notes: tuple[str, ...]) -> None:
    if notes:
        st.text("  ".join(notes[:SHOWN_NOTES]))
    if more := notes[SHOWN_NOTES:]:
        st.expander(f"{len(more):,} more", type="compact").text("\n".join(more))


def _predict(model: TableModel, table: Table) -> Predictions:
    with table_turn:
        return model.predict(table)


def _offer(predictions: Predictions, parts: np.ndarray | None, key: str) -> None:
    file, icon = partial(predictions.to_csv, parts), ":material/download:"
    st.download_button(
        "Predictions", file, "predictions.csv", "text/csv", key, icon=icon, on_click="ignore"
    )


def _show_rows(predictions: Predictions, label: str | None, parts: np.ndarray | None) -> None:
    """The answers come first, so that a wide table does not push them out of sight."""
    cells, columns = predictions.table.cells, predictions.columns(parts, SHOWN_ROWS)
    ours = list(columns)[len(cells.columns) :]
    names = list(dict.fromkeys([*filter(None, [label]), *ours, *cells.columns]))[:SHOWN_COLUMNS]
    rows = cells.index[:SHOWN_ROWS].rename("row")
    st.dataframe(pd.DataFrame({name: columns[name] for name in names}, rows), height=320)
    if len(cells) > SHOWN_ROWS or len(columns) > SHOWN_COLUMNS:
        st.caption("This is the table's beginning. The download has all of it.")
