"""Checks for examples/homework.ipynb. Each tries a student's function, and says what is wrong."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray

from efslp.imaging.contours import contour
from efslp.imaging.smoothing import most_frequent
from efslp.network import rules
from efslp.network.network import Network
from efslp.network.settings import Settings
from efslp.network.soma import LINEAR, Soma
from efslp.network.walkthrough import Walkthrough, walk

type Attempt = Callable[..., Any]

# Each case shows one mistake, and comes with the hint for it.
_PATTERNS = {
    (0.2, 0.7, 0.5): "A width is the gap to the height below, and the largest cut comes first.",
    (0.4, 0.4, 0.9): "Equal memberships share one cut.",
    (1.0, 0.0, 1.0): "A membership of 0 is in no cut, and a cut of width 0 is left out.",
    (0.0, 0.0, 0.0): "A pattern of zeros has no cut.",
}
_SOMAS = {
    ((1.0, -2.0, 3.0), 0.0): "Each cut's net holds the weights of its own inputs.",
    ((1.0, -2.0, 3.0), 0.5): "Add the bias to each cut's net.",
    ((9.0, -12.0, 20.0), 0.5): "Clip f to lie from 0 to 1, before you multiply by the width.",
}
_SMOOTHED = {
    "000 010 000": "A lone speck is outvoted.",
    "11 11": "At the border the window is smaller. Do not pad it.",
    "10 01": "In a tie, a pixel keeps its own value if that is among the winners.",
    "003 013 022": "Take the most frequent value, and not a mean or a median.",
    "113 103 233": "If the pixel's own value is not among the winners, take the lowest.",
}
_OUTLINED = {
    "111 111 111": "The picture's border is no boundary. Do not pad it.",
    "0011 0011 0011": "Mark both sides of a boundary, and do not wrap around.",
    "1000 0000 0000": "A pixel has eight neighbours: count the diagonal ones too.",
    "3311 3311": "The result holds only 0 and 1, whatever the levels are.",
}
_FOR_NOISE = "Look at the picture as it was given, and not at the one that you are filling in."


class NotYet(AssertionError):
    """A check's verdict on a function that is wrong or not written."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through the check's own code."""
        return [f"Not yet. {self}"]


def check_cuts(cuts: Attempt) -> None:
    for m, hint in _PATTERNS.items():
        right = [(round(cut.width, 4), list(cut.inputs)) for cut in _walk(m).cuts]
        found = _called(cuts, np.array(m))
        try:
            given = [(round(float(width), 4), sorted(map(int, inputs))) for width, inputs in found]
        except TypeError, ValueError:
            raise NotYet(f"Return a list of pairs (width, inputs), not {found!r}.") from None
        if given != right:
            raise NotYet(f"For m = {m} you give {given}, but the cuts are {right}. {hint}")
    print("Right: those are the cuts.")


def check_output(output: Attempt) -> None:
    for m in _PATTERNS:
        for (weights, bias), hint in _SOMAS.items():
            found = _called(output, np.array(m), np.array(weights), bias)
            case = f"For m = {m}, the weights {weights} and a bias of {bias}, the output"
            _compare(case, found, _walk(m, weights, bias).output, hint)
    print("Right: that is the paper's output.")


def check_step(rule: Attempt) -> None:
    hints = {
        (0.5, 1): "Each cut asks for eta E P_k / 2R. It is the slope of f, and not f itself.",
        (9.0, 0): "The slope stays 1 / 2R where f is clipped, but f(bias) is clipped.",
    }
    for (bias, target), hint in hints.items():
        step = _walk((0.2, 0.7, 0.5), (1.0, -2.0, 3.0), bias, target)
        widths, nets = np.array([(cut.width, cut.net) for cut in step.cuts]).T
        soma = Soma(
            widths, nets, bias, step.output, target, step.error, 0.5, 1, LINEAR, True, False
        )
        right, found = rules.paper(soma), _called(rule, soma)
        if not isinstance(found, tuple) or len(found) != 2:
            raise NotYet("Return two things: the cuts' steps, and the bias's step.")
        case = (
            f"With widths {widths.round(1)}, E = {step.error:.3f}, eta = 0.5 and bias {bias}, the"
        )
        _compare(f"{case} cuts' step", found[0], right[0], hint)
        _compare(f"{case} bias's step", found[1], right[1], "It is eta E f(bias).")
    print("Right: that is the paper's step.")


def check_most_frequent(smooth: Attempt) -> None:
    _check_pictures(smooth, most_frequent, _SMOOTHED)
    print("Right: that is the most frequent value.")


def check_contour(outline: Attempt) -> None:
    _check_pictures(outline, contour, _OUTLINED)
    print("Right: that is the contour.")


def _check_pictures(attempt: Attempt, reference: Attempt, cases: dict[str, str]) -> None:
    pictures = [
        (np.array([list(row) for row in rows.split()], np.uint8), hint)
        for rows, hint in cases.items()
    ]
    noise = np.random.default_rng(0).integers(0, 3, (20, 4, 6), np.uint8)
    for picture, hint in pictures + [(each, _FOR_NOISE) for each in noise]:
        found = _called(attempt, picture.copy())
        _compare(f"For the picture\n{picture}\nthe result", found, reference(picture), hint)


def _walk(
    m: tuple[float, ...], weights: tuple[float, ...] = (0, 0, 0), bias: float = 0, target: int = 1
) -> Walkthrough:
    soma = Network.blank(Settings("paper", binding="input"), len(m), 2)
    soma.weights[0], soma.bias[0] = weights, bias
    return walk(soma, m, target)


def _called(attempt: Attempt, *arguments: Any) -> Any:
    if (found := attempt(*arguments)) is None:
        raise NotYet(f"{attempt.__name__} returns nothing. Write it, and run its cell again.")
    return found


def _compare(what: str, found: Any, right: float | ndarray, hint: str) -> None:
    def shown(value: Any) -> str:
        return f"\n{value}\n" if np.ndim(value) > 1 else f" {np.round(value, 5)} "

    if np.shape(found) != np.shape(right):
        raise NotYet(f"{what} should have the shape {np.shape(right)}, not {np.shape(found)}.")
    if not np.allclose(found, right, atol=1e-5):
        raise NotYet(f"{what} should be{shown(right)}but yours is{shown(found)}\n{hint}")
