"""Train the shipped models, on rendered bands alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

import cv2
import numpy as np
from joblib import Parallel, delayed
from sklearn.cluster import KMeans

from efslp.network.competition import compete
from efslp.network.rates import annealed
from efslp.plates.alphabet import (
    COVERED,
    CUT_OFF,
    LATIN_SHAPES,
    MILITARY_SYLLABLES,
    NO_CHARACTER,
    PROVINCES,
    REGION_SYLLABLES,
    SHAPES,
    SYLLABLES,
    UMLAUTS,
    UNKNOWN,
)
from efslp.plates.building.examples import LEVELS, examples
from efslp.plates.building.render.bands import render_band
from efslp.plates.building.render.fonts import FontFiles
from efslp.plates.building.render.glyphs import Glyphs
from efslp.plates.somas import INPUTS, Somas, in_eight_bits

BANDS_IN_A_BATCH = 500
_WARM_UP_BATCHES = 6
_GAUGE_BATCHES = 16


@dataclass(frozen=True)
class Recipe:
    batches: int
    rate: float
    lean: float  # how far new somas start from the one that they were divided from
    temperature: float
    somas: dict[tuple[str, ...], int]  # how many each of these shapes has; any other has one

    def soma_count(self, shape: str) -> int:
        return next((count for shapes, count in self.somas.items() if shape in shapes), 1)


def _soma_counts(blank: int, unknown: int, latin: int, other: int) -> dict[tuple[str, ...], int]:
    return {
        (NO_CHARACTER,): blank,
        (UNKNOWN,): unknown,
        (COVERED, CUT_OFF): unknown // 4,
        LATIN_SHAPES: latin,
        (*SYLLABLES, *PROVINCES, *UMLAUTS): other,
        (*REGION_SYLLABLES, *MILITARY_SYLLABLES): 2,
    }


RECIPES = {
    "oriented": Recipe(840, rate=1.2, lean=1, temperature=1.2, somas=_soma_counts(190, 88, 10, 4)),
    "contour": Recipe(320, rate=0.4, lean=0.15, temperature=1, somas=_soma_counts(48, 12, 10, 4)),
}


@dataclass(frozen=True)
class _Batch:
    patterns: np.ndarray
    shapes: np.ndarray
    geometry: np.ndarray  # top, bottom and slant of the character that each pattern shows


def build(
    method: str, recipe: Recipe, fonts: FontFiles, seed: int, advance: Callable[[], object]
) -> Somas:
    """One pass over fresh bands. `advance` is called after each batch."""
    levels = LEVELS[method]
    batches = _batches(method, recipe.batches, fonts, seed)
    first = list(islice(batches, _GAUGE_BATCHES))
    mean = (first[0].patterns.mean(axis=0) / levels).astype(np.float32)

    soma_shape = np.arange(len(SHAPES))
    weights = np.zeros((len(SHAPES), INPUTS[method]), np.float32)
    bias = np.zeros(len(SHAPES), np.float32)
    late_turns = np.zeros((sum(map(recipe.soma_count, SHAPES)), 4))
    for index, batch in enumerate(chain(first, batches)):
        if index == _WARM_UP_BATCHES:
            soma_shape, weights, bias = _divided(weights, bias, first, mean, levels, recipe)
        rate = annealed(recipe.rate, index / recipe.batches)
        tally = late_turns if index >= max(0.9 * recipe.batches, _WARM_UP_BATCHES) else None
        compete(batch.patterns, batch.shapes, soma_shape, weights, bias, mean, rate, levels, tally)
        advance()

    # A soma that no longer wins for its own shape only costs time.
    busy = late_turns[:, 1] >= np.minimum(
        [late_turns[soma_shape == s, 1].max() for s in soma_shape], 10
    )
    soma_shape, weights, bias = soma_shape[busy], weights[busy], bias[busy]
    rounded = in_eight_bits(weights, bias - weights @ mean, mean)
    gauges = _gauges(first, levels) if method == "oriented" else np.zeros((0, 0), np.float32)
    return Somas(
        method,
        soma_shape=soma_shape,
        mean=mean,
        temperature=recipe.temperature,
        gauges=gauges,
        **rounded,
    )


def _divided(
    weights: np.ndarray,
    bias: np.ndarray,
    batches: list[_Batch],
    mean: np.ndarray,
    levels: int,
    recipe: Recipe,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Divide each shape's one soma into several, each leaning toward a cluster of its patterns.

    From random starts, a shape's first winner takes every turn, and the others never learn.
    """
    soma_shape = np.repeat(np.arange(len(SHAPES)), [recipe.soma_count(shape) for shape in SHAPES])
    weights, bias = weights[soma_shape], bias[soma_shape]
    for shape in range(len(SHAPES)):
        somas = soma_shape == shape
        own = np.concatenate([batch.patterns[batch.shapes == shape][:1000] for batch in batches])
        if 1 < somas.sum() < len(own) / 3:
            centred = own / np.float32(levels) - mean
            middle = centred.mean(axis=0)
            clusters = KMeans(somas.sum(), max_iter=10, random_state=0).fit(centred - middle)
            # So biased, the soma of the nearest cluster scores the highest.
            lean = clusters.cluster_centers_
            weights[somas] += recipe.lean * lean
            bias[somas] -= recipe.lean * (lean @ middle + (lean**2).sum(axis=1) / 2)
    return soma_shape, weights, bias


def _batches(method: str, count: int, fonts: FontFiles, seed: int) -> Iterator[_Batch]:
    """Render in other processes, a few batches ahead of the training."""
    listed = tuple(fonts.items())
    with Parallel(n_jobs=2) as parallel:
        for start in range(0, count, 8):
            indices = range(start, min(start + 8, count))
            yield from parallel(delayed(_batch)(method, listed, (seed, i)) for i in indices)


@cache
def _glyphs(fonts: tuple) -> Glyphs:
    cv2.setNumThreads(1)  # each process has a core, and the pictures are tiny
    return Glyphs(dict(fonts))


def _batch(method: str, fonts: tuple, seed: tuple[int, int]) -> _Batch:
    rng = np.random.default_rng(seed)
    parts = []
    for _ in range(BANDS_IN_A_BATCH):
        band = render_band(rng, _glyphs(fonts))
        found = examples(rng, method, band.grey, band.shapes, band.places[:, 0])
        geometry = np.array(
            [(top, bottom, band.slant) for _, top, bottom in band.places] + [(0, 0, 0)]
        )
        parts.append((found.patterns, found.shapes, geometry[found.nearest]))
    order = rng.permutation(sum(len(part[0]) for part in parts))
    return _Batch(*(np.concatenate(column)[order] for column in zip(*parts, strict=True)))


def _gauges(batches: list[_Batch], levels: int) -> np.ndarray:
    """Ridge regression from a Latin character's window to its top, bottom and slant."""
    size = INPUTS["oriented"] + 1
    squares, products = np.diag([20.0] * (size - 1) + [0]), np.zeros((size, 3))
    for batch in batches:
        latin = (batch.shapes > 0) & (batch.shapes <= len(LATIN_SHAPES))
        inputs = np.column_stack([batch.patterns[latin] / levels, np.ones(latin.sum())])
        squares, products = squares + inputs.T @ inputs, products + inputs.T @ batch.geometry[latin]
    return np.linalg.solve(squares, products).T.astype(np.float32)
