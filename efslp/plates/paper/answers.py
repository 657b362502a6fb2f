"""What a network of your own makes of 32x32 contours."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from efslp.errors import InputError
from efslp.imaging.contours import PATTERN_SIZE
from efslp.wording import counted
lazy from efslp.estimator import FuzzyPerceptron
lazy from efslp.network.network import Network

_RUNNERS_UP = 3


@dataclass(frozen=True, eq=False)
class Answer:
    text: str  # the class of the soma with the largest net
    outputs: np.ndarray  # [class], from 0 to 1: O, or a competing soma's share
    confidence: float  # how far the winner's output leads the next
    runners_up: tuple[tuple[str, float], ...]

    @property
    def fires(self) -> bool:
        """Whether any soma is nearer to 1 than to 0. For a letter, often none is."""
        return bool(self.outputs.max() > 0.5)


def check_network(net: object) -> FuzzyPerceptron:
    """Return `net` if it was trained on 32x32 contours, or raise InputError."""
    wanted = "It must be a FuzzyPerceptron trained on 32x32 contours, as on the Train page."
    if not isinstance(net, FuzzyPerceptron):
        raise InputError(f"A {type(net).__name__} cannot read characters. {wanted}")
    if not hasattr(net, "network_"):
        raise InputError(f"This network is not trained yet. {wanted}")
    if net.n_features_in_ != PATTERN_SIZE**2:
        inputs = counted(net.n_features_in_, "input")
        raise InputError(f"This network takes {inputs}, not 1,024. {wanted}")
    if net.fuzzifier_.low.min() < 0 or net.fuzzifier_.high.max() > 1:
        raise InputError(f"This network was trained on inputs other than 0 and 1. {wanted}")
    return net


def classify(net: FuzzyPerceptron, contours: np.ndarray) -> list[Answer]:
    """An answer for each row of 1,024 memberships."""
    names = [str(name) for name in check_network(net).classes_]
    return answers(net.network_, net.fuzzified(contours), names)


def answers(network: Network, memberships: np.ndarray, names: Sequence[str]) -> list[Answer]:
    """`classify` for a bare network, such as one that is still learning."""
    outputs = network.responses(memberships)
    found = []
    for winner, own in zip(network.predict(memberships), outputs, strict=True):
        others = [index for index in np.argsort(-own, kind="stable") if index != winner]
        runners_up = tuple((names[index], float(own[index])) for index in others[:_RUNNERS_UP])
        found.append(Answer(names[winner], own, float(own[winner] - own[others[0]]), runners_up))
    return found
