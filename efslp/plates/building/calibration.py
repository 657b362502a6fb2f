"""Fit the weights of `reading/doubts.py` to rendered scenes, by maximum likelihood."""

from collections.abc import Callable, Iterable

import cv2
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from efslp.plates.alphabet import UNREAD
from efslp.plates.building.render.glyphs import Glyphs
from efslp.plates.building.render.scenes import Scene, render_scene
from efslp.plates.finding.chains import candidate_rows
from efslp.plates.finding.search import Search, best_first
from efslp.plates.reading.doubts import BIAS, Weights
from efslp.plates.reading.judging import Reading, judge
from efslp.plates.reading.lines import LineReader
from efslp.plates.reading.measures import NO_PLATE, Measures
from efslp.plates.reading.rows import Pyramid
from efslp.plates.somas import Somas

# How many scenes with other text, and then how many crops.
_MIXED_SCENES, _CROPS = 700, {"oriented": 2000, "contour": 1000}
_PHOTO_SHARE, _ROWS_IN_A_SCENE = 0.6, 4
_LEAST_BIAS = -10  # Any lower, and a soma that has fallen silent cannot learn again.
_DECAY = 0.1  # on the squared weights, so that measures which say the same share the weight


def scene_count(method: str) -> int:
    return _MIXED_SCENES + _CROPS[method]


def render_scenes(glyphs: Glyphs, seed: int, count: int) -> list[Scene]:
    photos = round(_PHOTO_SHARE * _MIXED_SCENES)
    return [
        render_scene(np.random.default_rng([seed, 1, i]), glyphs, i < photos) for i in range(count)
    ]


def calibrate(somas: Somas, scenes: list[Scene], advance: Callable[[], object]) -> Weights:
    """First the soma that tells plates from other text, which the search needs. Then the rest."""
    cases: list[tuple[Measures, bool]] = []
    for scene in scenes[:_MIXED_SCENES]:
        cases += _plates_and_other_text(scene, LineReader(Pyramid(scene.grey), somas, "auto"))
        advance()
    weights = fit([NO_PLATE], cases)

    cases = []
    for scene in scenes[_MIXED_SCENES:]:
        search = Search(LineReader(Pyramid(scene.grey), somas, "auto"), weights)
        for reading in best_first(search.run(thorough=False))[:1]:
            if _is_on_the_plate(reading, scene) and UNREAD not in reading.decoding.text:
                cases.append((reading.measures, reading.decoding.text == scene.text))
        advance()
    return weights | fit([doubt for doubt in cases[0][0] if doubt != NO_PLATE], cases)


def fit(doubts: list[str], cases: list[tuple[Measures, bool]]) -> Weights:
    """Each case says whether none of these doubts was borne out. No measure may lessen a doubt."""
    names = [[BIAS, *cases[0][0][doubt]] for doubt in doubts]
    inputs = [
        np.array([[1, *each[doubt].values()] for each, _ in cases], float) for doubt in doubts
    ]
    is_right = np.array([right for _, right in cases])
    is_bias = np.array([name == BIAS for each in names for name in each])
    ends = np.cumsum([len(each) for each in names])[:-1]

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        nets = [x @ w for x, w in zip(inputs, np.split(flat, ends), strict=True)]
        minus_log_right = np.logaddexp(0, nets).sum(axis=0) + 1e-12
        wrong = -np.expm1(-minus_log_right)
        loss = np.where(is_right, minus_log_right, -np.log(wrong)).sum()
        slope = np.where(is_right, 1, 1 - 1 / wrong)
        gradient = np.concatenate(
            [slope * expit(net) @ x for net, x in zip(nets, inputs, strict=True)]
        )
        decayed = flat * ~is_bias
        return loss + _DECAY * decayed @ decayed, gradient + 2 * _DECAY * decayed

    bounds = [(_LEAST_BIAS, None) if bias else (0, None) for bias in is_bias]
    start, options = np.where(is_bias, -5, 0.5), {"ftol": 1e-14}
    best = minimize(loss_and_gradient, start, jac=True, bounds=bounds, options=options).x
    return {
        doubt: dict(zip(each, weights.round(3).tolist(), strict=True))
        for doubt, each, weights in zip(doubts, names, np.split(best, ends), strict=True)
    }


def _plates_and_other_text(scene: Scene, reader: LineReader) -> Iterable[tuple[Measures, bool]]:
    """Every reading of other text, and the best one of the plate."""
    lines = [
        reader.read_either_way_up(row, 0.5, False)
        for row in candidate_rows(reader.pyramid, _ROWS_IN_A_SCENE)
    ]
    kept: list[Reading] = []
    for reading in sorted(
        filter(None, (judge(reader, line, {}) for line in lines)), key=lambda each: -each.rank
    ):
        if not any(map(reading.overlaps, kept)):
            kept.append(reading)
    return [(reading.measures, _is_on_the_plate(reading, scene)) for reading in kept]


def _is_on_the_plate(reading: Reading, scene: Scene) -> bool:
    """Where the plate is, and of at least half its characters: small print is other text."""
    is_inside = cv2.pointPolygonTest(scene.outline, reading.centre, False) > 0
    shared = sum(character in scene.text for character in reading.decoding.text)
    return bool(scene.text) and is_inside and 2 * shared >= len(scene.text)
