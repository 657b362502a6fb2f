"""Pictures side by side that zoom together, down to their pixels."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

_TITLE_PIXELS, _WIDTH = 28, 1000


def show_panels(
    panels: dict[str, np.ndarray], columns: int, most_height: int, key: str, **look: Any
) -> None:
    """Fill a grid row by row. `look` sets the heatmaps' colours; by default, greys to 255."""
    rows, (height, width) = -(-len(panels) // columns), next(iter(panels.values())).shape[:2]
    tall = min(most_height, round(rows * (_TITLE_PIXELS + _WIDTH / columns * height / width)))
    look = {"colorscale": "gray", "zmin": 0, "zmax": 255, "showscale": False} | look
    traces, titles, layout = [], [], {}
    for index, (title, values) in enumerate(panels.items()):
        (row, column), n = divmod(index, columns), str(index + 1) if index else ""
        hover = "x %{x}, y %{y}: <b>%{z:.3~g}</b><extra></extra>"
        traces.append(
            go.Heatmap(z=values, xaxis=f"x{n}", yaxis=f"y{n}", hovertemplate=hover, **look)
        )
        bare = {
            "showticklabels": False,
            "showgrid": False,
            "zeroline": False,
            "constrain": "domain",
        }
        bare |= {"showline": True, "mirror": True, "linecolor": "#8888", "ticks": ""}
        top = 1 - row / rows - _TITLE_PIXELS / tall
        across = ((column + 0.02) / columns, (column + 0.98) / columns)
        layout[f"xaxis{n}"] = bare | {"domain": across, "anchor": f"y{n}"}
        layout[f"yaxis{n}"] = bare | {"domain": (1 - (row + 1) / rows, top), "anchor": f"x{n}"}
        layout[f"yaxis{n}"] |= {"autorange": "reversed", "constraintoward": "top"}
        if index:
            layout[f"xaxis{n}"]["matches"], layout[f"yaxis{n}"]["matches"] = "x", "y"
        else:
            layout["yaxis"]["scaleanchor"] = "x"
        place = {"x": sum(across) / 2, "y": top, "xref": "paper", "yref": "paper"}
        anchors = {"xanchor": "center", "yanchor": "bottom"}
        titles.append(
            place | anchors | {"text": f"<b>{title}</b>", "showarrow": False, "font": {"size": 14}}
        )
    figure = go.Figure(traces, layout)
    # The zoom outlasts a change of settings, but not one of the picture.
    margin = {"l": 1, "r": 1, "t": 0, "b": 2, "pad": 0}
    figure.update_layout(annotations=titles, margin=margin, height=tall, uirevision=key)
    config = {"displayModeBar": False, "scrollZoom": True}
    st.container(key="panels").plotly_chart(figure, height=tall, config=config)
