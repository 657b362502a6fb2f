"""A straightened row, with the somas' scores along it."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from efslp.plates.alphabet import SHAPES, STROKE, shapes_of
from efslp.plates.results import Plate, RowView

_NAMES = {"": "no character", "0": "0/O", STROKE: "1/I"}
_READ, _RIVAL, _BLANK = "#009E73", "#E69F00", "rgba(140, 140, 140, 0.5)"
_FAINTEST_SHOWN = 0.05
_SCORES_HEIGHT, _LEFT, _ROOM = 120, 52, 975


def show_rows(plate: Plate, method: str) -> None:
    where = "window that slides along it" if method == "oriented" else "piece cut out of it"
    st.markdown(f"**Why:** the straightened row, and what the somas make of each {where}")
    widths = sum(row.band.shape[1] for row in plate.rows)
    zoom = min(3.4, (_ROOM - _LEFT * len(plate.rows)) / widths)
    with st.container(horizontal=True, gap=None):
        for index, row in enumerate(plate.rows):
            figure = row_chart(row, zoom, sliding=method == "oriented")
            size = {"width": figure.layout.width, "height": figure.layout.height}
            st.plotly_chart(figure, key=f"row-{index}", config={"displayModeBar": False}, **size)
    st.caption("Green: in the text. Orange: a rival. Grey: the somas for “no character”.")


def row_chart(row: RowView, zoom: float, sliding: bool) -> go.Figure:
    height, width = row.band.shape
    tall = zoom * height + _SCORES_HEIGHT
    traces = [go.Heatmap(z=row.band, x0=0.5, dx=1, yaxis="y2", colorscale="gray", showscale=False)]
    traces[0].hoverinfo = "skip"
    read = {shape for character in row.characters for shape in shapes_of(character.text)}
    labels: list[tuple[float, float, str]] = []
    for shape in np.flatnonzero(row.probabilities.max(axis=0, initial=0) > _FAINTEST_SHOWN):
        shares, name = row.probabilities[:, shape], _NAMES.get(SHAPES[shape], SHAPES[shape])
        common = {"x": row.centres, "y": shares, "name": name}
        common["hovertemplate"] = name + ": %{y:.1%}<extra></extra>"
        colour = _BLANK if shape == 0 else _READ if SHAPES[shape] in read else _RIVAL
        if sliding and shape == 0:
            traces.append(go.Scatter(**common, line={"color": colour, "width": 1}))
        elif sliding:
            seen = np.convolve(shares > _FAINTEST_SHOWN / 5, np.ones(3), "same") > 0
            common["y"] = np.where(seen, shares, np.nan)
            traces.append(go.Scatter(**common, mode="lines", line={"color": colour, "width": 3}))
        else:
            traces.append(go.Bar(**common, width=4, marker_color=colour))
        padded = np.pad(shares, 1)
        peaks = (shares > padded[:-2]) & (shares >= padded[2:]) if sliding else True
        for at in np.flatnonzero(peaks & (shares > 0.2) & (shape > 0)):
            labels.append((row.centres[at], shares[at], name))
    notes = [
        {
            "x": x,
            "y": y,
            "text": f"<b>{name}</b>",
            "showarrow": False,
            "yshift": 11,
            "font_size": 15,
        }
        for x, y, name in labels
    ]
    layout = {
        "width": round(zoom * width) + _LEFT,
        "height": round(tall) + 22,
        "margin": {"l": _LEFT, "r": 0, "t": 0, "b": 22, "pad": 0, "autoexpand": False},
        "showlegend": False,
        "barmode": "stack",
        "annotations": notes,
        "xaxis": {
            "range": (0, width),
            "ticks": "",
            "ticksuffix": " px",
        },
        "yaxis": {
            "domain": (0, _SCORES_HEIGHT / tall),
            "range": (0, 1.28),
            "tickvals": (0, 0.5, 1),
            "title": {"text": "probability", "standoff": 4},
            "fixedrange": True,
        },
        "yaxis2": {
            "domain": (_SCORES_HEIGHT / tall, 1),
            "autorange": "reversed",
            "visible": False,
            "fixedrange": True,
        },
    }
    return go.Figure(traces, layout)
