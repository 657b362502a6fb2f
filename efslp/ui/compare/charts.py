"""A study's results as a chart."""

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from efslp.experiments.measure import Measured
from efslp.experiments.studies import EPOCH_LIMIT, Results

_TICKS = [1, 10, 100]
_BLUE = "#2B8FD0"


def spread_chart(results: Results, every_share: bool) -> go.Figure:
    """A panel for each column, and in it a box for each row's epochs, from least to most.

    The share that converged is written where it is under 100%, or everywhere for `every_share`.
    """
    rows, columns = list(results), list(next(iter(results.values())))
    figure = make_subplots(
        cols=len(columns), shared_yaxes=True, subplot_titles=columns, horizontal_spacing=0.03
    )
    for panel, column in enumerate(columns, 1):
        for place, row in enumerate(rows):
            cell = results[row][column]
            figure.add_trace(_box(cell, place), 1, panel)
            whole = " (100%)" if every_share and cell.share == 1 else ""
            figure.add_annotation(
                text=f"<b>{cell.brief}</b>{whole}",
                x=np.log10(max(cell.epochs, default=1)),
                y=place,
                xanchor="left",
                xshift=5,
                showarrow=False,
                font_size=14,
                row=1,
                col=panel,
            )
    figure.update_xaxes(type="log", range=[-0.15, np.log10(EPOCH_LIMIT) + 0.7], tickvals=_TICKS)
    figure.update_xaxes(showgrid=True, title="epochs", tickangle=0)
    figure.update_yaxes(tickvals=list(range(len(rows))), ticktext=rows, tickfont_size=14)
    figure.update_yaxes(range=[len(rows) - 0.5, -0.5], showgrid=False, zeroline=False)
    return _framed(figure, 370 if len(rows) > 6 else 270 if len(rows) <= 4 else 340)


def _box(cell: Measured, place: int) -> go.Box | go.Scatter:
    if not cell.epochs:
        return go.Scatter(y=[place], x=[None])  # Keeps an empty panel drawn.
    parts = ("lowerfence", "q1", "median", "q3", "upperfence")
    quartiles = {part: [np.percentile(cell.epochs, 25 * i)] for i, part in enumerate(parts)}
    line = {"color": _BLUE, "width": 3}
    return go.Box(y=[place], **quartiles, orientation="h", name="", width=0.55, line=line)


def map_chart(results: Results) -> go.Figure:
    cells = [list(row.values()) for row in results.values()]
    heatmap = go.Heatmap(
        x=[name.split()[-1] for name in next(iter(results.values()))],
        y=[name.split()[-1] for name in results],
        z=[[np.log10(c.median) if c.epochs else None for c in row] for row in cells],
        text=[[cell.brief if cell.epochs else "" for cell in row] for row in cells],
        customdata=[list(map(str, row)) for row in cells],
        texttemplate="%{text}",
        textfont_size=14,
        hovertemplate="rate %{x}, momentum %{y}<br>%{customdata}<extra></extra>",
        colorscale="Cividis_r",
        zmin=0,
        zmax=np.log10(EPOCH_LIMIT),
        xgap=2,
        ygap=2,
        colorbar={"title": "median<br>epochs", "tickvals": np.log10(_TICKS), "ticktext": _TICKS},
    )
    figure = go.Figure(heatmap)
    for y, row in enumerate(cells):
        for x in (x for x, cell in enumerate(row) if not cell.epochs):
            figure.add_annotation(x=x, y=y, text="never", showarrow=False, font_size=14)
    figure.update_xaxes(title="learning rate", type="category", showgrid=False)
    figure.update_yaxes(title="momentum", type="category", showgrid=False)
    return _framed(figure, 420)


def _framed(figure: go.Figure, height: int) -> go.Figure:
    margin = {"l": 0, "r": 0, "t": 30, "b": 0}
    return figure.update_layout(height=height, margin=margin, showlegend=False)
