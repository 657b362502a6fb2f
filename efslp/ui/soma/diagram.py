"""The soma as a diagram: memberships, weights, cuts and output, with this step's numbers."""

from collections.abc import Iterator

import numpy as np

from efslp.network.walkthrough import Walkthrough
from efslp.ui.soma.formulas import colour, number

_WIDTH, _TOP, _BOTTOM = 670, 20, 148
_MIDDLE = (_TOP + _BOTTOM) / 2
# The left and right edge of each column of boxes.
_INPUTS, _WEIGHTS, _CUTS, _OUTPUT = (1, 86), (131, 221), (276, 496), (564, 669)
_SUBSCRIPTS = "₁₂₃₄"

type Column = tuple[int, int]


def neuron(step: Walkthrough) -> str:
    """SVG, which scrolls sideways where its text would be too small."""
    parts = "".join((*_headings(step), *_inputs(step), *_cuts(step), *_output(step)))
    return (
        '<div style="overflow-x: auto; margin-bottom: 0.8rem">'
        f'<svg viewBox="0 0 {_WIDTH} {_BOTTOM + 2}" role="img" '
        'aria-label="Diagram of the soma" style="display: block; width: 100%; min-width: 470px; '
        f'max-width: 740px" font-size="14" text-anchor="middle" fill="currentColor">'
        f"{parts}</svg></div>"
    )


def _headings(step: Walkthrough) -> Iterator[str]:
    settings = step.before.settings
    bias = f", with the bias {number(step.before.bias[0], 2)}" * settings.bias
    is_classic = settings.rule == "classic"
    headings = {
        _INPUTS: "memberships",
        (_INPUTS[1], _WEIGHTS[0]): "sort" * (settings.binding == "rank"),
        _WEIGHTS: "weights",
        _CUTS: ("weighted sum" if is_classic else "cuts") + bias,
        (_CUTS[1], _OUTPUT[0]): "" if is_classic else "× width",
        _OUTPUT: "output",
    }
    for column, heading in headings.items():
        yield f'<g opacity="0.7">{_text(sum(column) / 2, 8, heading)}</g>'


def _inputs(step: Walkthrough) -> Iterator[str]:
    ys = _places(len(step.memberships))
    ranks = np.argsort(np.argsort(step.memberships, kind="stable"))
    for j, y in enumerate(ys):
        meets = ranks[j] if step.before.settings.binding == "rank" else j
        yield _wire(_INPUTS, y, _WEIGHTS, ys[meets])
        yield _box(_INPUTS, y, f"m{_SUBSCRIPTS[j]} = {number(step.memberships[j], 2)}")
        yield _box(_WEIGHTS, y, f"w{_SUBSCRIPTS[j]} = {number(step.before.weights[0, j], 2)}")


def _cuts(step: Walkthrough) -> Iterator[str]:
    weight_ys = _places(len(step.memberships))
    is_classic = step.before.settings.rule == "classic"
    for k, (cut, y) in enumerate(zip(step.cuts, _places(len(step.cuts)), strict=True)):
        index, ink = "" if is_classic else _SUBSCRIPTS[k], colour(cut)
        yield from (_wire(_WEIGHTS, weight_ys[j], _CUTS, y, ink) for j in cut.weights)
        yield _wire(_CUTS, y, _OUTPUT, _MIDDLE, ink, 1 + 6 * cut.width)
        width = "" if is_classic else f"   P{index} = {number(cut.width, 2)}"
        text = f"net{index} = {number(cut.net, 2)}   f = {number(cut.response, 2)}{width}"
        yield _box(_CUTS, y, text, ink)


def _output(step: Walkthrough) -> Iterator[str]:
    yield _box(_OUTPUT, _MIDDLE, f'<tspan font-weight="bold">O = {number(step.output)}</tspan>')
    yield _text(sum(_OUTPUT) / 2, _MIDDLE + 30, f"target T = {step.target}")
    yield _text(sum(_OUTPUT) / 2, _MIDDLE + 48, f"error E = {number(step.error)}")


def _places(count: int) -> list[float]:
    return [_TOP + (_BOTTOM - _TOP) * (index + 0.5) / count for index in range(count)]


def _wire(
    start: Column, y0: float, end: Column, y1: float, ink: str = "#888", width: float = 1.5
) -> str:
    x0, x1 = start[1], end[0]
    curve = f"M{x0} {y0}C{(x0 + x1) / 2} {y0} {(x0 + x1) / 2} {y1} {x1} {y1}"
    return f'<path d="{curve}" fill="none" stroke="{ink}" stroke-width="{width}"/>'


def _box(column: Column, y: float, text: str, ink: str = "#888") -> str:
    left, right = column
    place = f'x="{left}" y="{y - 13}" width="{right - left}" height="26" rx="13"'
    box = f'<rect {place} fill="{ink}" fill-opacity="0.13" stroke="{ink}"/>'
    return box + _text(sum(column) / 2, y, text)


def _text(x: float, y: float, text: str) -> str:
    return f'<text x="{x}" y="{y + 5}" style="white-space: pre">{text}</text>'
