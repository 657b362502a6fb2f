"""A trained layer of competing somas, as the reader uses it and as a file holds it."""

import os
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from efslp.errors import InputError
from efslp.imaging.contours import PATTERN_SIZE
from efslp.imaging.oriented import WINDOW_SIZE
from efslp.network.model_file import model_bytes, read_model, write_model
from efslp.plates.alphabet import SHAPES

INPUTS = {"oriented": WINDOW_SIZE, "contour": PATTERN_SIZE**2}
METHODS = tuple(INPUTS)
MODELS = Path(__file__).with_name("models")
KIND = "plate reader"


@dataclass(frozen=True, eq=False)
class Somas:
    """A soma's score is bias + weights . memberships. Its weights are stored in eight bits."""

    method: str
    steps: np.ndarray  # int8 (somas, inputs): a weight is its step times its soma's step size
    step_sizes: np.ndarray
    bias: np.ndarray
    soma_shape: np.ndarray  # for each soma, the index of its shape in SHAPES, in rising order
    mean: np.ndarray  # of the training patterns, which further training centres its own on
    temperature: float  # scores are divided by it on their way to probabilities
    # Least-squares weights, bias last, for a character's top, bottom and slant in a window.
    gauges: np.ndarray = field(default_factory=lambda: np.zeros((0, 0), np.float32))

    @cached_property
    def weights(self) -> np.ndarray:
        return np.asfortranarray(self.steps * self.step_sizes[:, None])  # quicker to score with

    @cached_property
    def _groups(self) -> tuple[np.ndarray, np.ndarray]:
        return np.unique(self.soma_shape, return_index=True)

    def probabilities(self, patterns: np.ndarray) -> np.ndarray:
        """Softmax over the somas, summed for each shape: an array of (patterns, SHAPES)."""
        scores = np.ascontiguousarray(patterns, np.float32) @ self.weights.T + self.bias
        scores -= scores.max(axis=1, keepdims=True)
        shares = np.exp(np.maximum(scores / np.float32(self.temperature), -40))
        shapes, starts = self._groups
        summed = np.zeros((len(patterns), len(SHAPES)), np.float32)
        summed[:, shapes] = np.add.reduceat(shares, starts, axis=1)
        return summed / summed.sum(axis=1, keepdims=True)

    def save(self, path: str | os.PathLike[str]) -> None:
        write_model(path, KIND, *self._contents())

    def to_bytes(self) -> bytes:
        return model_bytes(KIND, *self._contents())

    def _contents(self) -> tuple[dict, dict[str, np.ndarray]]:
        shapes = [SHAPES[index] for index in self.soma_shape]
        metadata = {"method": self.method, "temperature": self.temperature, "shapes": shapes}
        arrays = ("steps", "step_sizes", "bias", "mean", "gauges")
        return metadata, {name: getattr(self, name) for name in arrays}

    @classmethod
    def load(cls, source: str | os.PathLike[str] | bytes) -> Somas:
        """Open a plate reader's model file, or its bytes, or raise InputError."""
        metadata, arrays = read_model(source, KIND)
        try:
            soma_shape = np.array([SHAPES.index(shape) for shape in metadata["shapes"]])
            somas = cls(
                metadata["method"],
                soma_shape=soma_shape,
                temperature=metadata["temperature"],
                **arrays,
            )
            if somas._is_whole():
                return somas
        except KeyError, TypeError, ValueError:
            pass
        raise InputError("The parts of this model file do not fit one another.")

    def _is_whole(self) -> bool:
        count, inputs = len(self.soma_shape), INPUTS[self.method]
        numbers = (self.step_sizes, self.bias, self.mean, self.gauges)
        return (
            self.steps.shape == (count, inputs)
            and [array.shape for array in numbers[:3]] == [(count,), (count,), (inputs,)]
            and self.gauges.shape == ((3, inputs + 1) if self.method == "oriented" else (0, 0))
            and all(np.isfinite(array).all() for array in numbers)
            and count > 1
            and self.temperature > 0
            and bool((np.diff(self.soma_shape) >= 0).all())
        )


def in_eight_bits(weights: np.ndarray, bias: np.ndarray, mean: np.ndarray) -> dict[str, Any]:
    """The `steps`, `step_sizes` and `bias` of somas whose weights are rounded to eight bits.

    The bias takes up the rounding, so that each score stays as it was on the mean pattern.
    """
    step_sizes = (np.abs(weights).max(axis=1) / 127).clip(min=1e-12).astype(np.float32)
    steps = np.round(weights / step_sizes[:, None]).astype(np.int8)
    bias = bias + weights @ mean - step_sizes * (steps @ mean)
    return {"steps": steps, "step_sizes": step_sizes, "bias": bias.astype(np.float32)}


@cache
def shipped(method: str) -> Somas:
    if method not in METHODS:
        raise InputError(f"The method must be {' or '.join(METHODS)}, not {method!r}.")
    return Somas.load(MODELS / f"{method}.safetensors")
