"""A study's results as a chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from efslp.experiments.measure import Measured
from efslp.experiments.studies import EPOCH_LIMIT, Results

_TICKS = [1, 10, 100, 1000]
_BLUE, _PALE_BLUE = "#2B8FD0", "rgba(43, 143, 208, 0.3)"


def show_charts(name: str, results: Results) -> None:
    """A chart for each column, side by side or, on a phone, one below the other."""
    no_tools = {"displayModeBar": False}
    if name == "map":
        st.plotly_chart(map_chart(results), config=no_tools)
        return
    columns = list(next(iter(results.values())))
    for place, column in zip(st.columns(len(columns)), columns, strict=True):
        cells = {row: results[row][column] for row in results}
        place.text(column)
        place.plotly_chart(spread_chart(cells, name == "1"), key=column, config=no_tools)


def spread_chart(cells: dict[str, Measured], every_share: bool) -> go.Figure:
    """One column of a study: for each row, its name and median above a box of its epochs.

    The share that converged is written where it is under 100%, or everywhere for `every_share`.
    """
    medians = [cell.median if cell.epochs else None for cell in cells.values()]
    bars = go.Bar(x=medians, orientation="h", width=0.3, marker_color=_PALE_BLUE, hoverinfo="skip")
    figure = go.Figure([bars, *(_box(cell, place) for place, cell in enumerate(cells.values()))])
    for place, (row, cell) in enumerate(cells.items()):
        whole = " (100%)" if every_share and cell.share == 1 else ""
        text = f"{row}: <b>{cell.brief}</b>{whole}"
        figure.add_annotation(
            text=text, x=0, xref="paper", y=place - 0.4, xanchor="left", showarrow=False
        )
    figure.update_annotations(font_size=14)
    figure.update_xaxes(type="log", range=[-0.15, np.log10(EPOCH_LIMIT) + 0.25], tickvals=_TICKS)
    figure.update_xaxes(showgrid=True, title="epochs", title_standoff=4, tickangle=0)
    figure.update_yaxes(range=[len(cells) - 0.7, -0.85], visible=False)
    return _framed(figure, 50 + len(cells) * (36 if len(cells) > 6 else 48))


def _box(cell: Measured, place: int) -> go.Box | go.Scatter:
    if not cell.epochs:
        return go.Scatter(y=[place], x=[None])  # Keeps an empty panel drawn.
    parts = ("lowerfence", "q1", "median", "q3", "upperfence")
    quartiles = {part: [np.percentile(cell.epochs, 25 * i)] for i, part in enumerate(parts)}
    line = {"color": _BLUE, "width": 3}
    return go.Box(y=[place], **quartiles, orientation="h", name="", width=0.3, line=line)


def map_chart(results: Results) -> go.Figure:
    cells = [list(row.values()) for row in results.values()]
    heatmap = go.Heatmap(
        x=[name.split()[-1] for name in next(iter(results.values()))],
        y=[name.split()[-1] for name in results],
        z=[[np.log10(c.median) if c.epochs else None for c in row] for row in cells],
        text=[
            [cell.brief.replace(" ", "<br>") if cell.epochs else "" for cell in row]
            for row in cells
        ],
        customdata=[list(map(str, row)) for row in cells],
        texttemplate="%{text}",
        hovertemplate="rate %{x}, momentum %{y}<br>%{customdata}<extra></extra>",
        colorscale="Cividis_r",
        zmin=0,
        zmax=np.log10(EPOCH_LIMIT),
        xgap=2,
        ygap=2,
        showscale=False,
    )
    figure = go.Figure(heatmap)
    for y, row in enumerate(cells):
        for x in (x for x, cell in enumerate(row) if not cell.epochs):
            figure.add_annotation(x=x, y=y, text="–", showarrow=False)
    figure.update_xaxes(title="learning rate", type="category", showgrid=False)
    figure.update_yaxes(title="momentum", type="category", showgrid=False)
    return _framed(figure, 420)


def _framed(figure: go.Figure, height: int) -> go.Figure:
    margin = {"l": 0, "r": 0, "t": 0, "b": 0}
    # Without dragging, so that a swipe scrolls the page.
    return figure.update_layout(height=height, margin=margin, showlegend=False, dragmode=False)
