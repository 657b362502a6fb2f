"""A walkthrough as LaTeX: each formula, then the same with its numbers."""

from collections.abc import Iterable

import numpy as np

from efslp.network.rules import S
from efslp.network.soma import LINEAR, R, slope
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
        width = f"{number(cut.bottom + cut.width)} - {number(cut.bottom)} = {number(cut.width)}"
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
        lines.append(rf"{name} &= {_sum(number(t, 2) for t in terms)} = {number(cut.net, 2)}")
    return _block(lines)


def output(step: Walkthrough) -> str:
    terms = [_in(cut, rf"{number(cut.width)} \cdot {number(cut.response)}") for cut in step.cuts]
    first, rest = _sum(terms[:2]), "".join(f" + {term}" for term in terms[2:])
    return _block(
        [
            r"O &= \textstyle\sum_k P_k\, f(\mathrm{net}_k)",
            f"&= {first}",
            *([rf"&\quad {rest}"] if rest else []),
            rf"&= \mathbf{{{number(step.output)}}}",
            _error(step),
        ]
    )


def requests(step: Walkthrough) -> str:
    """What each cut asks of its weights."""
    eta = number(step.before.settings.learning_rate)
    if step.before.has_table:
        notes: list[str] = []
        norm = number(step.memberships @ step.memberships + 1 + S)
        general = r"\eta \cdot 2R \cdot P_k\,(T - f(\mathrm{net}_k)) \,/\, (|m|^2 + 1 + s)"
        numbers = [
            rf"{eta} \cdot {2 * R:g} \cdot {number(c.width)}"
            rf"\,({step.target} - {number(c.response)}) / {norm}"
            for c in step.cuts
        ]
    else:
        name, factors, notes = _factors(step)
        general = rf"\eta\, E\, P_k\, {name}(\mathrm{{net}}_k)"
        numbers = [
            rf"{eta} \cdot {_signed(step.error)} \cdot {number(cut.width)} \cdot {number(factor)}"
            for cut, factor in zip(step.cuts, factors, strict=True)
        ]
    lines = [
        f"{_in(cut, f'g_{k}')} &= {line} = {number(cut.g, 5)}"
        for k, (cut, line) in enumerate(zip(step.cuts, numbers, strict=True), 1)
    ]
    return _block([f"g_k &= {general}", *notes, *lines])


def _factors(step: Walkthrough) -> tuple[str, list[float], list[str]]:
    """The reading of the paper's lost symbol: its name, its value for each cut, and its formula."""
    activation = step.before.activation
    if step.before.settings.factor == "value":
        return "f", [cut.response for cut in step.cuts], []
    formula = rf"1 / 2R = {number(slope(0.0))}" if activation == LINEAR else r"f\,(1 - f)"
    return "f'", [slope(cut.net, activation) for cut in step.cuts], [f"f' &= {formula}"]


def updates(step: Walkthrough) -> str:
    before, after = step.before, step.after
    g = {_in(cut, f"g_{k}"): cut for k, cut in enumerate(step.cuts, 1)}
    lines = [
        rf"\Delta w_{j + 1} &= {_sum(name for name in g if j in g[name].weights)} "
        f"= {number(change, 5)}"
        for j, change in enumerate(after.weights[0] - before.weights[0])
    ]
    bias_change = number(after.bias[0] - before.bias[0])
    if before.has_table:
        lines.append(rf"\Delta b &= {_sum(g)} = {bias_change}")
    elif before.settings.bias:
        eta, response = number(before.settings.learning_rate), number(step.f(float(before.bias[0])))
        numbers = rf"{eta} \cdot {_signed(step.error)} \cdot {response}"
        lines.append(rf"\Delta b &= \eta E f(b) = {numbers} = {bias_change}")
    return _block(lines)


def table_updates(step: Walkthrough) -> str:
    change = step.after.table[0] - step.before.table[0]
    lines = [
        rf"\Delta u_{size} &= s\,{_in(cut, f'g_{k}')} = {number(change[size])}"
        for k, cut in enumerate(step.cuts, 1)
        for size in [len(cut.inputs)]
    ]
    return _block([f"u &= ({', '.join(number(u, 2) for u in step.before.table[0])})", *lines])


def classic_net(step: Walkthrough) -> str:
    pairs = zip(step.before.weights[0], step.memberships, strict=True)
    terms = [number(step.before.bias[0], 2), *(rf"{number(w, 2)} \cdot {m:g}" for w, m in pairs)]
    general = r"\mathrm{net} &= b + \textstyle\sum_j w_j m_j"
    return _block([general, f"&= {_sum(terms)}", f"&= {number(step.cuts[0].net)}"])


def classic_output(step: Walkthrough) -> str:
    return _block([rf"O &= f(\mathrm{{net}}) = \mathbf{{{number(step.output)}}}", _error(step)])


def classic_updates(step: Walkthrough) -> str:
    before, after = step.before, step.after
    shared = rf"{number(before.settings.learning_rate)} \cdot {_signed(step.error)}"
    changes = zip(step.memberships, after.weights[0] - before.weights[0], strict=True)
    lines = [
        rf"\Delta w_{j} &= \eta E m_{j} = {shared} \cdot {m:g} = {number(change)}"
        for j, (m, change) in enumerate(changes, 1)
    ]
    bias_change = number(after.bias[0] - before.bias[0])
    return _block([*lines, rf"\Delta b &= \eta E = {shared} = {bias_change}"])


def _error(step: Walkthrough) -> str:
    numbers = f"{step.target} - {number(step.output)}"
    return rf"E &= T - O = {numbers} = \mathbf{{{number(step.error)}}}"


def number(value: float, places: int = 3) -> str:
    return f"{round(float(value), places) + 0.0:g}"  # Adding 0 turns -0 into 0.


def _signed(value: float) -> str:
    text = number(value)
    return f"({text})" if text.startswith("-") else text


def _sum(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ -", "- ") or "0"


def _braced(text: str) -> str:
    return rf"\{{{text}\}}" if text else r"\text{closing cut}"


def _in(cut: Cut, latex: str) -> str:
    return rf"\textcolor{{{colour(cut)}}}{{{latex}}}"


def _block(lines: Iterable[str]) -> str:
    return r"$\small\begin{aligned}" + r" \\[-2pt] ".join(lines) + r"\end{aligned}$"
