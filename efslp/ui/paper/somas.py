"""Figures of one soma whose weights and inputs are set by hand."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from efslp.datasets.logic import xor
from efslp.network.network import Network
from efslp.network.settings import Settings
from efslp.network.soma import LINEAR, SIGMOID, R, f, slope
from efslp.network.walkthrough import walk
from efslp.ui.paper.drawing import BLUE, ORANGE, controls, kept, show
from efslp.ui.soma.charts import staircase

_AXIS = np.linspace(0, 1, 81)
_FARTHEST_NET = 15.0


def classic_plane() -> None:
    _plane("classic", {"Weight 1": 4.0, "Weight 2": 4.0, "Bias": -2.0})


def fuzzy_plane() -> None:
    _plane("paper", {"Lower's weight": -10.0, "Higher's weight": 5.0, "Bias": 0.0})


def cuts() -> None:
    with controls():
        memberships = [
            st.slider(f"m{index}", 0.0, 1.0, m, 0.05, **kept(f"m{index}"))
            for index, m in zip("₁₂₃", (0.2, 0.7, 0.5), strict=True)
        ]
    show(staircase(walk(Network.blank(Settings("paper"), 3, 2), memberships, 1)), "cuts", 210)


def activations() -> None:
    net = st.slider("Net", -_FARTHEST_NET, _FARTHEST_NET, 4.5, 0.5, **kept("net"))
    nets, figure = np.linspace(-_FARTHEST_NET, _FARTHEST_NET, 121), go.Figure()
    for name, activation, colour in (("sigmoid", SIGMOID, ORANGE), ("line", LINEAR, BLUE)):
        label = f"{name}: slope {slope(net, activation):.2g}"
        figure.add_scatter(x=nets, y=f(nets, activation), name=label, line_color=colour)
        point = {"color": colour, "size": 13}
        figure.add_scatter(x=[net], y=[f(net, activation)], marker=point, showlegend=False)
    figure.update_layout(xaxis_title="net", yaxis_title="f(net)", hovermode=False)
    show(figure, "activations", 220)
    ratio = slope(net, LINEAR) / slope(net, SIGMOID)
    times = f"{ratio:,.0f}" if ratio > 10 else f"{ratio:.1f}"
    clipped = " The line is clipped here, but learning still uses its slope." * (abs(net) > R)
    st.markdown(f"For the same error, the line moves a weight **{times} times** as far.{clipped}")


def _plane(rule: str, first_values: dict[str, float]) -> None:
    """What a soma of two inputs answers everywhere, with XOR's four patterns on top."""
    with controls():
        *weights, bias = [
            st.slider(label, -10.0, 10.0, value, 0.5, **kept(f"{rule}-{label}"))
            for label, value in first_values.items()
        ]
    soma, data = Network.blank(Settings(rule), n_inputs=2, n_classes=2), xor()
    soma.weights[0], soma.bias[0] = weights, bias
    everywhere = np.dstack(np.meshgrid(_AXIS, _AXIS)).reshape(-1, 2)
    outputs = soma.outputs(everywhere).reshape(len(_AXIS), -1)
    right = soma.predict(data.inputs) == data.classes

    shades = [
        (0, "rgba(230,159,0,0.55)"),
        (0.5, "rgba(160,160,160,0.1)"),
        (1, "rgba(43,143,208,0.6)"),
    ]
    bar = {"title": "output", "thickness": 10, "tickvals": (0, 0.5, 1)}
    figure = go.Figure()
    figure.add_heatmap(
        x=_AXIS, y=_AXIS, z=outputs, zmin=0, zmax=1, colorscale=shades, colorbar=bar, zsmooth="fast"
    )
    figure.add_scatter(
        x=data.inputs[:, 0],
        y=data.inputs[:, 1],
        mode="markers+text",
        text=[
            f"{target} {'✓' if ok else '✗'}" for target, ok in zip(data.classes, right, strict=True)
        ],
        textfont={"color": "black", "size": 14},
        marker={"size": 36, "color": np.where(data.classes, BLUE, ORANGE)},
        showlegend=False,
    )
    axis = {"range": (-0.12, 1.12), "tickvals": (0, 1), "showgrid": False, "zeroline": False}
    figure.update_xaxes(axis, title="input 1", constrain="domain")
    figure.update_yaxes(axis, title="input 2", scaleanchor="x")
    show(figure.update_layout(hovermode=False), rule)
    st.markdown(f"**{right.sum()} of 4** patterns are right. Each disc shows its target.")
