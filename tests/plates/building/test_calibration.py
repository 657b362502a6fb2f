import math

import numpy as np
import pytest

from efslp.plates.building.calibration import fit
from efslp.plates.reading.doubts import doubts


def test_a_doubt_worked_by_hand():
    weights = {"covered": {"bias": -2, "glare": 0.5, "a hole": 1}}
    chances = doubts({"covered": {"glare": 2, "a hole": 1 + math.log(3)}}, weights)
    assert chances == {"covered": pytest.approx(0.75)}


def test_the_weights_that_made_the_cases_are_found_again():
    rng, cases = np.random.default_rng(0), []
    true = {"a": {"bias": -3, "x": 2, "noise": 0}, "b": {"bias": -4, "y": 3}}
    for x, noise, y in rng.exponential(0.7, (6000, 3)):
        measures = {"a": {"x": x, "noise": noise}, "b": {"y": y}}
        cases.append((measures, all(rng.random() > p for p in doubts(measures, true).values())))
    for doubt, weights in fit(["a", "b"], cases).items():
        assert weights == pytest.approx(true[doubt], abs=0.4)
