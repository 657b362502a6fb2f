"""Two classes of points in the unit square."""

import numpy as np
from numpy import ndarray

from efslp.datasets.dataset import Dataset
from efslp.errors import InputError
from efslp.network.settings import checked_number

SHAPES = ("moons", "circles", "spiral", "xor blobs")
MAX_POINTS = 10_000
MAX_NOISE = 0.2


def points(shape: str, count: int = 400, noise: float = 0.025, seed: int = 0) -> Dataset:
    """`noise` is the standard deviation of the scatter, as a share of the square's side."""
    if shape not in SHAPES:
        raise InputError(f"the shape must be one of {', '.join(SHAPES)}, not {shape!r}")
    checked_number("the number of points", count, 4, MAX_POINTS)
    checked_number("the noise", noise, 0.0, MAX_NOISE)
    rng, classes = np.random.default_rng(seed), np.arange(count) % 2
    offsets = _offsets(shape, classes, rng)
    inputs = 0.5 + np.column_stack([offsets.real, offsets.imag]) + rng.normal(0, noise, (count, 2))
    return Dataset(inputs.clip(0, 1), classes, ("A", "B"), ("x", "y"))


def _offsets(shape: str, classes: ndarray, rng: np.random.Generator) -> ndarray:
    """Each point's offset from the centre, as a complex number."""
    along, side = rng.random(len(classes)), 1 - 2 * classes
    if shape == "moons":
        return side * (0.28 * np.exp(1j * np.pi * along) - 0.14 - 0.07j)
    if shape == "circles":
        return np.where(classes, 0.2, 0.4) * np.exp(2j * np.pi * along)
    if shape == "spiral":
        reach = np.sqrt(along)  # Spreads the points evenly along an arm.
        return side * (0.05 + 0.4 * reach) * np.exp(2.5j * np.pi * reach)
    corner = rng.choice([-0.24, 0.24], len(classes)) * (1 + 1j * side)
    return corner + 0.16 * np.sqrt(rng.random(len(classes))) * np.exp(2j * np.pi * along)
