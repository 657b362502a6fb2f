"""A soma's output. Read this first, then rules.py. The symbols are those of docs/algorithm.md.

A pattern m is a list of memberships from 0 to 1. Slice it at the height of each membership: the
inputs that reach a height are a *cut*, and the cut's width P is the gap to the height below.

    m = (0.2, 0.7, 0.5)      height   inputs of the cut   width P
                             0.2      1, 2, 3             0.2
                             0.5      2, 3                0.3
                             0.7      2                   0.2

The soma answers each cut as a plain perceptron would, and adds the answers up by their widths.
"""

from typing import Any, NamedTuple

import numpy as np

type Net = Any  # one number, or an array of them

STEP, SIGMOID, LINEAR = range(3)  # the activations
R = 5.0  # The linear activation rises from 0 to 1 between -R and R.


def net_of_cut(bias: float, sum_of_weights: float, table_entry: float) -> float:
    """net_k = bias + the weights of cut k + u[size of cut k]. Only `cutwise` fills the table u."""
    return bias + sum_of_weights + table_entry


def f(net: Net, activation: int = LINEAR) -> Net:
    """The activation."""
    if activation == LINEAR:
        return np.minimum(np.maximum(net / (2 * R) + 0.5, 0.0), 1.0)
    if activation == SIGMOID:
        return 1.0 / (1.0 + np.exp(-net))
    return 1.0 * (net > 0)


def slope(net: Net, activation: int = LINEAR) -> Net:
    """f'(net). The line keeps its slope where it is clipped, so its soma never stops learning."""
    if activation == SIGMOID:
        answer = f(net, SIGMOID)
        return answer * (1.0 - answer)
    return 0.0 * net + 1 / (2 * R)  # the same for every net


def output(widths: np.ndarray, nets: np.ndarray, activation: int = LINEAR) -> float:
    """O = the sum of P_k f(net_k)."""
    total = 0.0
    for k in range(len(widths)):
        total += widths[k] * f(nets[k], activation)
    return min(total, 1.0)


class Soma(NamedTuple):
    """What a rule is given: one soma's view of one pattern."""

    widths: np.ndarray  # P of each cut, from the cut with the most inputs down
    nets: np.ndarray  # the net of each cut
    bias: float
    output: float  # O
    target: float  # T, which is 0 or 1
    error: float  # E = T - O
    eta: float  # the learning rate
    norm: float  # what `cutwise` divides by: |m|^2 + 1 + S
    activation: int  # for `f` and `slope`
    uses_slope: bool  # the setting `factor`
    hidden: bool  # If so, E was passed back from the layer above, and T means nothing.
