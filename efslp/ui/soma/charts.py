"""A walkthrough as pictures. A cut has the same colour in each, and in the formulas."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from efslp.network.soma import R
from efslp.network.walkthrough import Walkthrough
from efslp.ui.soma.formulas import colour

_GREY = "#8A8F98"


def staircase(step: Walkthrough) -> go.Figure:
    """The sorted memberships as columns, sliced at each one's height."""
    order, figure = np.argsort(step.memberships, kind="stable"), go.Figure()
    for k, cut in enumerate(step.cuts, 1):
        span = len(cut.inputs) or len(order)
        figure.add_bar(
            x=[len(order) - span / 2],
            width=span,
            base=cut.bottom,
            y=[cut.width],
            text=f"P<sub>{k}</sub> = {cut.width:.2f}",
            textposition="inside",
            insidetextanchor="middle",
            textangle=0,
            textfont={"size": 14, "color": "white" if cut.inputs else _GREY},
            marker_color=colour(cut) if cut.inputs else "rgba(138,143,152,0.12)",
            hoverinfo="text",
        )
    names = [f"m<sub>{j + 1}</sub> = {step.memberships[j]:.2f}" for j in order]
    figure.update_xaxes(range=[0, len(order)], tickvals=np.arange(len(order)) + 0.5, ticktext=names)
    figure.update_yaxes(range=[0, 1.02], title="membership")
    return _framed(figure).update_layout(barmode="overlay")


def activation_line(step: Walkthrough) -> go.Figure:
    reach = max([R + 2, *(abs(cut.net) + 1 for cut in step.cuts)])
    nets = np.union1d(np.linspace(-reach, reach, 100), [-R, 0, 1e-6, R])
    figure, heights = go.Figure(), list(map(step.f, nets))
    figure.add_scatter(x=nets, y=heights, line_color=_GREY, hoverinfo="skip", showlegend=False)
    for k, cut in enumerate(step.cuts, 1):
        figure.add_scatter(
            x=[cut.net],
            y=[cut.response],
            mode="markers",
            marker={"color": colour(cut), "size": 9 + 16 * cut.width},
            name=f"f(net<sub>{k}</sub>) = {cut.response:.3f}",
            hovertemplate="net %{x:.3f}, f %{y:.3f}<extra></extra>",
        )
    figure.update_xaxes(title="net", range=[-reach, reach])
    figure.update_yaxes(title="f(net)", range=[-0.05, 1.05], tickvals=[0, 0.5, 1])
    legend = {"x": 0.02, "y": 0.95, "font_size": 14, "bgcolor": "rgba(0,0,0,0)"}
    return _framed(figure).update_layout(showlegend=True, legend=legend)


def falling_error(earlier: Sequence[float], step: Walkthrough) -> go.Figure:
    """|E| before each step so far, now, and where the next step will take it."""
    errors, now = [*earlier, abs(step.error)], len(earlier)
    ahead, hover = abs(step.target - step.output_after), "%{y:.3f}<extra></extra>"
    figure = go.Figure()
    figure.add_scatter(
        x=[now, now + 1],
        y=[errors[-1], ahead],
        mode="lines+markers+text",
        text=["", f"next: {ahead:.3f}"],
        textposition="top right",
        line={"dash": "dot", "color": _GREY},
        marker={"symbol": "circle-open", "size": 9},
        hovertemplate=hover,
    )
    line = {"color": "#CC79A7"}
    figure.add_scatter(
        y=errors, mode="lines+markers", line=line, marker_size=9, hovertemplate=hover
    )
    last = max(6, 1.4 * (now + 1))
    figure.update_xaxes(title="steps applied", range=[-0.04 * last, last], dtick=last // 7 + 1)
    figure.update_yaxes(title="|E|", range=[-0.03, min(1.12, 1.25 * max(*errors, 0.1))])
    return _framed(figure)


def _framed(figure: go.Figure) -> go.Figure:
    figure.update_xaxes(fixedrange=True, title_standoff=4, tickfont_size=13)
    figure.update_yaxes(fixedrange=True, title_standoff=10)
    margin = {"l": 0, "r": 0, "t": 4, "b": 0}
    return figure.update_layout(height=190, margin=margin, showlegend=False)
