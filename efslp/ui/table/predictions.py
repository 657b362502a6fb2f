"""Show and offer a model's predictions, for its own table or for new rows."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from efslp.errors import InputError
from efslp.tables.model import Predictions, TableModel
from efslp.tables.reading import Table
from efslp.tables.scores import Score
from efslp.tables.task import HELD_OUT, TRAINING, Task
from efslp.ui.kept import MOST_MODEL_BYTES, kept_result, kept_upload
from efslp.ui.memory import table_turn
from efslp.ui.table.controls import MOST_VALUES, read_upload, upload_table
from efslp.ui.text import plain, show_table
from efslp.wording import counted, listing

SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_NOTES = 1_000, 40, 5


def show_score(task: Task, model: TableModel) -> None:
    """The score that counts: that of the held-out rows, if there are any."""
    scores = _own_results(task, model)[1]
    part = HELD_OUT if HELD_OUT in scores else TRAINING
    # The player below may still be showing an early epoch.
    st.text(" ".join(["Final result.", *scores[part].sentences(part)]))


def show_results(task: Task, model: TableModel) -> None:
    predictions, scores = _own_results(task, model)
    with st.container(horizontal=True, vertical_alignment="center"):
        if HELD_OUT in scores:
            _say(scores[TRAINING], TRAINING)
        _offer(predictions, task.parts, "table-results-csv")
        name, icon = "table-model.safetensors", ":material/download:"
        st.download_button("Model", model.to_bytes, name, icon=icon, on_click="ignore")
    _show_rows(predictions, task.label, task.parts)


def predict_new_rows(trained: TableModel | None, table: Table | None) -> None:
    """Either upload is optional: the page's own model or table stands in for it."""
    try:
        with st.container(horizontal=True):
            saved = kept_upload("A saved model, or the one above", "table-model", MOST_MODEL_BYTES)
            rows = upload_table("New rows, or the table above", "table-new-rows")
            model = trained
            if saved:
                model = kept_result("table-saved", saved, lambda: TableModel.load(saved.data))
            if rows:
                table = read_upload(rows, "table-new-cells", model.names if model else ())
        if not (model and table and (rows or (saved and _fits(model, table)))):
            st.text(_what_to_upload(model))
            return
        predictions = kept_result("table-new", (model, table), partial(_predict, model, table))
    except InputError as error:
        st.error(plain(error))
        return
    show_notes(predictions.notes)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"Predicted {counted(len(predictions.labels), 'row')}.", width="content")
        if score := predictions.score(model.truth(table)):
            _say(score, "labelled")
        _offer(predictions, None, "table-new-csv")
    _show_rows(predictions, model.label and table.find(model.label), None)


def show_notes(notes: tuple[str, ...]) -> None:
    if notes:
        st.text("\n".join(notes[:SHOWN_NOTES]))
    if more := notes[SHOWN_NOTES:]:
        st.expander(f"{len(more):,} more", type="compact").text("\n".join(more))


def _fits(model: TableModel, table: Table) -> bool:
    """Whether the page's table can stand in for new rows. The page opens on iris."""
    return bool(model.names) and all(map(table.find, model.names))


def _what_to_upload(model: TableModel | None) -> str:
    if model is None:
        return "Train a model above, or upload a saved one."
    columns = f"the columns {listing(model.names)}"
    if not model.names:
        columns = f"just {counted(model.net.n_features_in_, 'column')} of inputs"
    return f"Upload new rows with {columns}. The label column may be absent."


def _own_results(task: Task, model: TableModel) -> tuple[Predictions, dict[str, Score]]:
    def predict() -> tuple[Predictions, dict[str, Score]]:
        predictions = _predict(model, task.table)
        return predictions, predictions.scores(task)

    return kept_result("table-results", model, predict)


def _say(score: Score, kind: str) -> None:
    st.text(" ".join(score.sentences(kind)))


def _predict(model: TableModel, table: Table) -> Predictions:
    with table_turn:
        return model.predict(table, MOST_VALUES)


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
    show_table(pd.DataFrame({name: columns[name] for name in names}, rows), height=320)
    if len(cells) > SHOWN_ROWS or len(columns) > SHOWN_COLUMNS:
        st.caption("This is the table's beginning. The download has all of it.")
