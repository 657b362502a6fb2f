"""A walkthrough as LaTeX: each formula, then the same with its numbers."""

from collections.abc import Iterable

import numpy as np

from efslp.network.rules import S
from efslp.network.soma import R
from efslp.network.walkthrough import Cut, Walkthrough

# By a cut's size, from Okabe and Ito's palette: those that can be read on light and on dark.
_COLOURS = ("#8A8F98", "#009E73", "#D55E00", "#2B8FD0")


def colour(cut: Cut) -> str:
    return _COLOURS[len(cut.inputs) % len(_COLOURS)]


def sorting(step: Walkthrough) -> str:
    ordered = r" \le ".join(f"m_{j + 1}" for j in np.argsort(step.memberships, kind="stable"))
    lines = [rf"&0 \le {ordered} \le 1"]
    for k, cut in enumerate(step.cuts, 1):
        members = ", ".join(f"m_{j + 1}" for j in cut.inputs)
        width = f"{_n(cut.bottom + cut.width)} - {_n(cut.bottom)} = {_n(cut.width)}"
        lines.append(rf"&{_in(cut, f'P_{k}')} = {width} &&{_in(cut, _braced(members))}")
    return _block(lines)


def nets(step: Walkthrough) -> str:
    soma = step.before
    bias, table = ["b"] * soma.settings.bias, [r"u_{\text{size}}"] * soma.has_table
    general = " + ".join([*bias, r"\textstyle\sum_{\text{cut}} w_j", *table])
    lines = [rf"\mathrm{{net}}_k &= {general}"]
    for k, cut in enumerate(step.cuts, 1):
        terms = [soma.bias[0]] * soma.settings.bias + [soma.weights[0, j] for j in cut.weights]
        terms += [soma.table[0, len(cut.inputs)]] * soma.has_table
        name = _in(cut, rf"\mathrm{{net}}_{k}")
        lines.append(rf"{name} &= {_sum(_n(t, 2) for t in terms)} = {_n(cut.net, 2)}")
    return _block(lines)


def output(step: Walkthrough) -> str:
    terms = [_in(cut, rf"{_n(cut.width)} \cdot {_n(cut.response)}") for cut in step.cuts]
    first, rest = _sum(terms[:2]), "".join(f" + {term}" for term in terms[2:])
    return _block(
        [
            r"O &= \textstyle\sum_k P_k\, f(\mathrm{net}_k)",
            f"&= {first}",
            *([rf"&\quad {rest}"] if rest else []),
            rf"&= \mathbf{{{_n(step.output)}}}",
            rf"E &= T - O = {step.target} - {_n(step.output)} = \mathbf{{{_n(step.error)}}}",
        ]
    )


def requests(step: Walkthrough) -> str:
    """What each cut asks of its weights."""
    eta = _n(step.before.settings.learning_rate)
    if step.before.has_table:
        norm = _n(step.memberships @ step.memberships + 1 + S)
        general = r"\eta \cdot 2R \cdot P_k\,(T - f(\mathrm{net}_k)) \,/\, (|m|^2 + 1 + s)"
        numbers = [
            rf"{eta} \cdot {2 * R:g} \cdot {_n(c.width)}"
            rf"\,({step.target} - {_n(c.response)}) / {norm}"
            for c in step.cuts
        ]
    else:
        general = r"\eta\, E\, P_k\, f(\mathrm{net}_k)"
        numbers = [
            rf"{eta} \cdot {_factor(step.error)} \cdot {_n(c.width)} \cdot {_n(c.response)}"
            for c in step.cuts
        ]
    lines = [
        f"{_in(cut, f'g_{k}')} &= {line} = {_n(cut.g)}"
        for k, (cut, line) in enumerate(zip(step.cuts, numbers, strict=True), 1)
    ]
    return _block([f"g_k &= {general}", *lines])


def updates(step: Walkthrough) -> str:
    before, after = step.before, step.after
    g = {_in(cut, f"g_{k}"): cut for k, cut in enumerate(step.cuts, 1)}
    lines = [
        rf"\Delta w_{j + 1} &= {_sum(name for name in g if j in g[name].weights)} = {_n(change)}"
        for j, change in enumerate(after.weights[0] - before.weights[0])
    ]
    bias_change = _n(after.bias[0] - before.bias[0])
    if before.has_table:
        lines.append(rf"\Delta b &= {_sum(g)} = {bias_change}")
    elif before.settings.bias:
        eta, response = _n(before.settings.learning_rate), _n(step.f(float(before.bias[0])))
        numbers = rf"{eta} \cdot {_factor(step.error)} \cdot {response}"
        lines.append(rf"\Delta b &= \eta E f(b) = {numbers} = {bias_change}")
    return _block(lines)


def table_updates(step: Walkthrough) -> str:
    change = step.after.table[0] - step.before.table[0]
    return _block(
        rf"\Delta u_{size} &= s\,{_in(cut, f'g_{k}')} = {_n(change[size])}"
        for k, cut in enumerate(step.cuts, 1)
        for size in [len(cut.inputs)]
    )


def _n(value: float, places: int = 3) -> str:
    return f"{round(float(value), places) + 0.0:g}"  # Adding 0 turns -0 into 0.


def _factor(value: float) -> str:
    text = _n(value)
    return f"({text})" if text.startswith("-") else text


def _sum(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ -", "- ") or "0"


def _braced(text: str) -> str:
    return rf"\{{{text}\}}" if text else r"\text{closing cut}"


def _in(cut: Cut, latex: str) -> str:
    return rf"\textcolor{{{colour(cut)}}}{{{latex}}}"


def _block(lines: Iterable[str]) -> str:
    return r"$\small\begin{aligned}" + r" \\[-2pt] ".join(lines) + r"\end{aligned}$"
