"""One pattern through one soma, with every number read from the kernel as it works."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy import ndarray

from efslp.network.network import Network
from efslp.network.own_targets import OwnTargets
from efslp.network.soma import f


@dataclass(frozen=True)
class Cut:
    inputs: tuple[int, ...]
    weights: tuple[int, ...]  # the ones that it uses
    bottom: float  # It spans the memberships from here to bottom + width.
    width: float
    net: float
    response: float  # f(net)
    g: float


@dataclass(frozen=True, eq=False)
class Walkthrough:
    memberships: ndarray
    target: int
    cuts: list[Cut]  # largest first, so that a closing cut comes last
    output: float
    output_after: float
    before: Network
    after: Network

    @property
    def error(self) -> float:
        return self.target - self.output

    def f(self, net: float) -> float:
        return f(net, self.before.activation)


def walk(soma: Network, memberships: Sequence[float], target: int) -> Walkthrough:
    """Take one step on a network of one soma, which is left as it is.

    Under `classic` there is one cut, the whole pattern, and w_j moves by g m_j.
    """
    m, after = np.array([memberships]), soma.copy()
    learner = OwnTargets(after, after.bound(m), np.array([target]))
    learner.errors()  # A forward pass, which leaves its cuts behind.
    sizes, widths, nets = learner.cuts.sizes[0], learner.cuts.widths[0], learner.cuts.nets[0].copy()
    learner.learn(np.array([0]), seen=0)

    ascending, cuts, bottom = np.argsort(m[0], kind="stable").tolist(), [], 0.0
    for k in range(learner.cuts.n_cuts[0]):
        size = len(ascending) if soma.settings.rule == "classic" else sizes[k]
        ranks = range(len(ascending) - size, len(ascending))
        inputs = tuple(sorted(ascending[rank] for rank in ranks))
        weights = tuple(ranks) if soma.settings.binding == "rank" else inputs
        width, net, g = float(widths[k]), float(nets[k]), float(learner.run.g[k])
        response = float(f(net, soma.activation))
        cuts.append(Cut(inputs, weights, bottom, width, net, response, g))
        bottom += width
    return Walkthrough(
        m[0], target, cuts, soma.outputs(m).item(), after.outputs(m).item(), soma, after
    )
