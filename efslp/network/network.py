"""A network's weights, and what it answers."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy import float32, ndarray

from efslp.errors import InputError
from efslp.network.kernel.forward import Stack, answer, cuts_for
from efslp.network.settings import MAX_WEIGHTS, Settings
from efslp.network.soma import LINEAR, SIGMOID, STEP

_TIE_BREAK = 1e-12  # added to the winner's score: too little to show, but enough to be the largest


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

    @staticmethod
    def blank(settings: Settings, n_inputs: int, n_classes: int) -> Network:
        """A network of the right shape whose weights are all 0."""
        if n_inputs < 1 or n_classes < 2:
            raise InputError("a network needs at least one input and two classes")
        kind = CompetingNetwork if settings.competing else Network
        rows = sum(settings.hidden) + len(kind._soma_classes(settings, n_classes))
        columns = max((n_inputs, *settings.hidden))
        if rows * columns > MAX_WEIGHTS:
            raise InputError(
                f"{rows:,} somas of {columns:,} inputs pass the limit of {MAX_WEIGHTS:,} weights"
            )
        shapes = (rows, columns), rows, (rows, columns + 1)
        arrays = [np.zeros(shape, float32) for shape in shapes]
        return kind(settings.resolved(), n_inputs, n_classes, *arrays)

    @staticmethod
    def _soma_classes(settings: Settings, n_classes: int) -> ndarray:
        return np.arange(n_classes) if n_classes > 2 else np.array([1])

    def randomise(self, rng: np.random.Generator) -> None:
        low, high = self.settings.weight_low, self.settings.weight_high
        for weights, bias, _ in self.layers:
            weights[:] = rng.uniform(low, high, weights.shape)
            bias[:] = rng.uniform(low, high, bias.shape) * self.settings.bias
            if len(self.settings.hidden) > 1:  # or the sum over many inputs would saturate a soma
                weights *= min(1, 4 / np.sqrt(weights.shape[1]))

    def copy(self) -> Self:
        return replace(
            self, weights=self.weights.copy(), bias=self.bias.copy(), table=self.table.copy()
        )

    @property
    def has_table(self) -> bool:
        return self.settings.rule == "cutwise"

    @property
    def soma_class(self) -> ndarray:
        """The class that each output soma stands for. A lone soma stands for class 1."""
        return self._soma_classes(self.settings, self.n_classes)

    @property
    def somas_per_class(self) -> int:
        return max(1, len(self.soma_class) // self.n_classes)

    @property
    def activation(self) -> int:
        if self.settings.rule == "classic":
            return STEP
        return LINEAR if self.settings.linear_activation else SIGMOID

    @property
    def layers(self) -> list[Layer]:
        """Views of the weights without their padding, first layer first."""
        first, widths = self._first_somas(), (self.n_inputs, *self.settings.hidden)
        return [
            Layer(self.weights[a:b, :width], self.bias[a:b], self.table[a:b, : width + 1])
            for a, b, width in zip(first, first[1:], widths, strict=False)
        ]

    def _first_somas(self) -> ndarray:
        return np.cumsum([0, *self.settings.hidden, len(self.soma_class)])

    def stack(self) -> Stack:
        arrays = self.weights, self.table, self.bias, self._first_somas()
        return Stack(*arrays, self.has_table, self.activation, self.settings.net_breaks_ties)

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
        """[pattern, output soma]: O, from 0 to 1."""
        return self._answer(memberships)[0]

    def scores(self, memberships: ndarray) -> ndarray:
        """[pattern, class]: each class's output. The largest is the answer."""
        outputs, winners = self._answer(memberships)
        if outputs.shape[1] == 1:
            return np.hstack([1 - outputs, outputs])
        outputs[np.arange(len(outputs)), winners] += _TIE_BREAK * self.settings.net_breaks_ties
        return outputs

    def probabilities(self, memberships: ndarray) -> ndarray:
        """[pattern, class]: the scores as shares of 1. They rank well but are not calibrated."""
        shares = self._shares(self.scores(memberships))
        return shares / shares.sum(axis=1, keepdims=True)

    def responses(self, memberships: ndarray) -> ndarray:
        """[pattern, class]: how strongly each class answers, from 0 to 1."""
        return self.scores(memberships).clip(0, 1)

    def predict(self, memberships: ndarray) -> ndarray:
        return self.scores(memberships).argmax(axis=1)

    def _answer(self, memberships: ndarray) -> tuple[ndarray, ndarray]:
        patterns, stack = self.bound(memberships), self.stack()
        outputs = np.empty((len(patterns), len(self.soma_class)))
        winners = np.empty(len(patterns), np.int64)
        answer(patterns, stack, cuts_for(stack), outputs, winners)
        return outputs, winners

    @staticmethod
    def _shares(scores: ndarray) -> ndarray:
        return scores + 1e-9  # If no soma answers, the classes share alike.


class CompetingNetwork(Network):
    """Several somas a class. Cuts act only in training: a soma's score is bias + w.m."""

    @staticmethod
    def _soma_classes(settings: Settings, n_classes: int) -> ndarray:
        return np.arange(n_classes).repeat(settings.somas_per_class)

    def randomise(self, rng: np.random.Generator) -> None:
        self.weights[:] = rng.normal(0, 0.05, self.weights.shape)

    @property
    def has_table(self) -> bool:
        return False

    def outputs(self, memberships: ndarray) -> ndarray:
        """[pattern, soma]: its score."""
        # In double precision, so that a pattern's answer does not depend on its neighbours.
        return self.bound(memberships) @ self.weights.T.astype(float) + self.bias

    def scores(self, memberships: ndarray) -> ndarray:
        """[pattern, class]: the score of each class's best soma."""
        by_class = self.outputs(memberships).reshape(-1, self.n_classes, self.somas_per_class)
        return by_class.max(axis=2)

    def responses(self, memberships: ndarray) -> ndarray:
        return self.probabilities(memberships)

    @staticmethod
    def _shares(scores: ndarray) -> ndarray:
        return np.exp(scores - scores.max(axis=1, keepdims=True))
