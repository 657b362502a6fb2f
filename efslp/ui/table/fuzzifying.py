"""Show how each column becomes memberships."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from efslp.datasets.fuzzify import Fuzzifier
from efslp.tables.encoding import MAX_CATEGORIES
from efslp.tables.task import TRAINING, Task
from efslp.ui.text import plain_in_chart, show_table
from efslp.wording import listing

_EXPLANATION = f"""
**Numbers** get fuzzy sets spaced by the quartiles of their values in the training rows, and an
empty cell takes those rows' median. **Text** gets one membership, 0 or 1, for each of its
{MAX_CATEGORIES} commonest categories; an empty cell is a category too, and one
that the model has not met sets none.
"""


def show_fuzzifying(task: Task, fuzzifier: Fuzzifier) -> None:
    st.caption(_EXPLANATION)
    widths = [len(column.input_names) for column in task.columns]
    places = np.cumsum([0, *widths]).tolist()
    rows, curved = [(task.label, "label", "", "")], {}
    for column, place in zip(task.columns, places, strict=False):
        if column.categories:
            names = [name or "(empty)" for name in column.categories]
            rows.append(
                (column.name, f"categories: {listing(names)}", f"{len(names)} of 0 or 1", "")
            )
            continue
        low, high = fuzzifier.low[place], fuzzifier.high[place]
        if fuzzifier.kind == "none" or fuzzifier.crisp[place]:
            read_as = f"{low:g} or {high:g}" if high > low else f"always {low:g}"
            memberships = "1 of 0 or 1"
        else:
            read_as = f"numbers from {low:g} to {high:g}"
            memberships = f"{fuzzifier.sets} {fuzzifier.kind}"
            curved[column.name] = place
        rows.append((column.name, read_as, memberships, f"{column.fill:zg}"))
    rows += [(name, f"left out: {why}", "", "") for name, why in task.left_out.items()]

    left, right = st.columns(2, gap="medium")
    header = ("Column", "Read as", "Memberships", "If empty")
    with left:
        show_table(dict(zip(header, zip(*rows, strict=True), strict=True)), hide_index=True)
    if curved:
        name = right.selectbox("Memberships of", curved, width=300)
        right.plotly_chart(_chart(task, fuzzifier, curved[name]), config={"displaylogo": False})


def _chart(task: Task, fuzzifier: Fuzzifier, place: int) -> go.Figure:
    """The membership functions, over a histogram of the training rows."""
    low, high = fuzzifier.low[place], fuzzifier.high[place]
    values = task.inputs.iloc[:, place].to_numpy()[task.parts == TRAINING]
    counts, edges = np.histogram((values - low) / (high - low), 24, (0, 1))
    bars = go.Bar(
        x=low + (edges[1:] + edges[:-1]) / 2 * (high - low),
        y=counts / counts.max() * 0.6,
        customdata=counts,
        hovertemplate="%{customdata} rows<extra></extra>",
        name="training rows",
        marker_color="rgba(128, 128, 128, 0.3)",
    )
    x = np.union1d(np.linspace(low, high, 241), fuzzifier.marks[place])
    curves = [
        go.Scatter(x=x, y=curve, name=f"set {number}/{fuzzifier.sets}")
        for number, curve in enumerate(fuzzifier.curves(fuzzifier.scaled(x, place)).T, 1)
    ]
    return go.Figure([*curves, bars]).update_layout(
        height=280,
        margin={"t": 10, "b": 0},
        bargap=0.05,
        colorway=st.get_option("theme.chartCategoricalColors"),
        xaxis_title=plain_in_chart(task.inputs.columns[place]),
        yaxis_title="membership",
    )
