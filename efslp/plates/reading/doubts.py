"""Confidence: one more layer of somas, with a soma for each reason to doubt a reading.

A soma's output, sigmoid(bias + weights . measures), is the chance that its doubt is borne out. The
confidence is the chance that none is. `building/calibration.py` fits the weights.
"""

import json
import math
from functools import cache

from efslp.plates.reading.measures import Measures
from efslp.plates.somas import MODELS

DOUBT_WEIGHTS = MODELS / "doubts.json"
BIAS = "bias"

type Weights = dict[str, dict[str, float]]  # by doubt, then by measure


@cache
def shipped_weights(method: str) -> Weights:
    return json.loads(DOUBT_WEIGHTS.read_text(encoding="utf-8"))[method]


def doubts(measures: Measures, weights: Weights) -> dict[str, float]:
    """The chance of each doubt that has weights."""
    chances = {}
    for doubt, soma in weights.items():
        net = soma[BIAS] + sum(soma[name] * value for name, value in measures[doubt].items())
        chances[doubt] = 1 / (1 + math.exp(-net))
    return chances
