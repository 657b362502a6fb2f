"""A network's weights, and what it answers."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy import float32, ndarray

from efslp.errors import InputError
from efslp.network.kernel.soma import (
    CLASSIC,
    CUTWISE,
    LINEAR,
    PAPER,
    SIGMOID,
    STEP,
    Somas,
    answer,
    empty_cuts,
)
from efslp.network.settings import MAX_WEIGHTS, Settings

_KERNEL_RULE = {"classic": CLASSIC, "cutwise": CUTWISE}


class Layer(NamedTuple):
    weights: ndarray  # [soma, input], or [soma, rank] under the rank binding
    bias: ndarray  # [soma]
    table: ndarray  # [soma, cut size]; all 0 unless `Network.has_table`


@dataclass(frozen=True, eq=False)
class Network:
    """One float32 row a soma, first layer first, padded with zeros to the widest layer."""

    settings: Settings
    n_inputs: int
    n_classes: int
    weights: ndarray
    bias: ndarray
    table: ndarray

    @classmethod
    def blank(cls, settings: Settings, n_inputs: int, n_classes: int) -> Network:
        """A network of the right shape whose weights are all 0."""
        if n_inputs < 1 or n_classes < 2:
            raise InputError("a network needs at least one input and two classes")
        rows = sum(settings.hidden) + _n_outputs(settings, n_classes)
        columns = max((n_inputs, *settings.hidden))
        if rows * columns > MAX_WEIGHTS:
            raise InputError(
                f"{rows:,} somas of {columns:,} inputs pass the limit of {MAX_WEIGHTS:,} weights"
            )
        shapes = (rows, columns), rows, (rows, columns + 1)
        arrays = [np.zeros(shape, float32) for shape in shapes]
        return cls(settings.resolved(), n_inputs, n_classes, *arrays)

    def randomise(self, rng: np.random.Generator) -> None:
        low, high = self.settings.weight_low, self.settings.weight_high
        for weights, bias, _ in self.layers:
            if self.settings.competing:
                weights[:] = rng.normal(0, 0.05, weights.shape)
            else:
                weights[:] = rng.uniform(low, high, weights.shape)
                bias[:] = rng.uniform(low, high, bias.shape) * self.settings.bias
            if len(self.settings.hidden) > 1:  # or the sum over many inputs would saturate a soma
                weights *= min(1, 4 / np.sqrt(weights.shape[1]))

    def copy(self) -> Network:
        return replace(
            self, weights=self.weights.copy(), bias=self.bias.copy(), table=self.table.copy()
        )

    @property
    def has_table(self) -> bool:
        return self.settings.rule == "cutwise" and not self.settings.competing

    @property
    def soma_class(self) -> ndarray:
        """The class that each output soma stands for. A lone soma stands for class 1."""
        if self.settings.competing:
            return np.arange(self.n_classes).repeat(self.settings.somas_per_class)
        return np.arange(self.n_classes) if self.n_classes > 2 else np.array([1])

    @property
    def layers(self) -> list[Layer]:
        """Views of the weights without their padding, first layer first."""
        first, widths = self._first_somas(), (self.n_inputs, *self.settings.hidden)
        return [
            Layer(self.weights[a:b, :width], self.bias[a:b], self.table[a:b, : width + 1])
            for a, b, width in zip(first, first[1:], widths, strict=False)
        ]

    def _first_somas(self) -> ndarray:
        return np.cumsum([0, *self.settings.hidden, _n_outputs(self.settings, self.n_classes)])

    def for_kernel(self) -> Somas:
        rule = _KERNEL_RULE.get(self.settings.rule, PAPER)
        curve = LINEAR if self.settings.linear_activation else SIGMOID
        activation = STEP if rule == CLASSIC else curve
        return Somas(self.weights, self.table, self.bias, self._first_somas(), rule, activation)

    def bound(self, memberships: ndarray) -> ndarray:
        """Checked patterns, each membership in the column of the weight that it meets.

        That is the whole difference between the bindings: under `rank` a pattern is sorted first.
        """
        patterns = np.require(memberships, float32, ["C", "W"])
        if patterns.ndim != 2 or patterns.shape[1] != self.n_inputs:
            raise InputError(f"the network takes rows of {self.n_inputs} memberships")
        if not (patterns.min(initial=0) >= 0 and patterns.max(initial=0) <= 1):
            raise InputError("memberships must lie from 0 to 1: train with fuzzify='ramps'")
        return np.sort(patterns, axis=1) if self.settings.binding == "rank" else patterns

    def outputs(self, memberships: ndarray) -> ndarray:
        """[pattern, output soma]: O from 0 to 1, or a competing soma's score."""
        patterns = self.bound(memberships)
        if self.settings.competing:
            # In double precision, so that a pattern's answer does not depend on its neighbours.
            return patterns @ self.weights.T.astype(float) + self.bias
        somas, outputs = self.for_kernel(), np.empty((len(patterns), len(self.soma_class)))
        answer(patterns, somas, empty_cuts(somas), outputs)
        return outputs

    def scores(self, memberships: ndarray) -> ndarray:
        """[pattern, class]: the output of each class's best soma."""
        outputs = self.outputs(memberships)
        if outputs.shape[1] == 1:
            return np.hstack([1 - outputs, outputs])
        per_class = outputs.shape[1] // self.n_classes
        return outputs.reshape(len(outputs), self.n_classes, per_class).max(axis=2)

    def probabilities(self, memberships: ndarray) -> ndarray:
        """[pattern, class]: the scores as shares of 1. They rank well but are not calibrated."""
        scores = self.scores(memberships)
        if self.settings.competing:
            shares = np.exp(scores - scores.max(axis=1, keepdims=True))
        else:
            shares = scores + 1e-9  # If no soma answers, the classes share alike.
        return shares / shares.sum(axis=1, keepdims=True)

    def predict(self, memberships: ndarray) -> ndarray:
        return self.scores(memberships).argmax(axis=1)


def _n_outputs(settings: Settings, n_classes: int) -> int:
    if settings.competing:
        return n_classes * settings.somas_per_class
    return n_classes if n_classes > 2 else 1
