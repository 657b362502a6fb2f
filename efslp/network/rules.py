"""The learning rules. A rule is given a `Soma`, and returns two things:

    g          an array with the step that each cut asks for
    bias step  one number

Each weight then moves by the sum of g_k over the cuts that use it, and momentum is added to all.

Edit a rule here and every page and command uses it. Or write your own anywhere, in plain Python:

    def my_rule(soma):
        return soma.eta * soma.error * soma.widths / 10, 0.0

    FuzzyPerceptron(rule=my_rule).fit(X, y)
"""

from collections.abc import Callable

import numpy as np

from efslp.network.soma import R, Soma, f, slope

type Steps = tuple[np.ndarray, float]
type Rule = Callable[[Soma], Steps]

S = 8.0  # How much faster than a weight the count table learns: u[size of cut k] moves by S g_k.


def classic(soma: Soma) -> Steps:
    """Rosenblatt's. The whole pattern is one cut of width 1, and w_j moves by eta E m_j."""
    step = soma.eta * soma.error
    return step * soma.widths, step


def paper(soma: Soma) -> Steps:
    """g_k = eta E P_k f'(net_k);  bias step = eta E f(bias).

    Our copy of the paper has lost the symbol before (net_k), so `factor="value"` reads it as f.
    `conventional` is this rule with the sigmoid, and without bias or momentum.
    """
    nets, activation = soma.nets, soma.activation
    factor = slope(nets, activation) if soma.uses_slope else f(nets, activation)
    g = soma.eta * soma.error * soma.widths * factor
    return g, soma.eta * soma.error * f(soma.bias, activation)


def cutwise(soma: Soma) -> Steps:
    """Ours: each cut learns from its own error. g_k = eta 2R P_k (T - f(net_k)) / norm."""
    g = soma.eta * 2 * R * soma.widths * (soma.target - f(soma.nets, soma.activation)) / soma.norm
    return g, g.sum()


def layered(soma: Soma) -> Steps:
    """Ours: `cutwise` with hidden layers, where every cut uses its soma's whole error.

    A hidden soma's cut stands still where it is clipped and would be pushed further out.
    """
    g = soma.eta * 2 * R * soma.widths * soma.error / soma.norm
    if soma.hidden:
        can_move = (np.sign(soma.error) * soma.nets) < R
        g *= can_move
    return g, g.sum()


COMPILED = classic, paper, cutwise, layered  # Any other function runs as plain Python.
