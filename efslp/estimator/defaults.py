"""The settings that `FuzzyPerceptron` takes from the data where its arguments leave them open."""

from dataclasses import fields
from numbers import Integral
from typing import Any

import numpy as np

from efslp.datasets.logic import MAX_BITS
from efslp.errors import InputError
from efslp.network.settings import Settings

_SETTINGS = [field.name for field in fields(Settings)]
_OPEN = ("max_epochs", "somas_per_class")  # None leaves these to the data


def are_bits(inputs: np.ndarray) -> bool:
    """Piece by piece, since the first rows nearly always settle it."""
    pieces = np.array_split(inputs, 1 + inputs.size // 2**16)
    return all(((piece == 0) | (piece == 1)).all() for piece in pieces)


def looks_exact(bits: np.ndarray, classes: np.ndarray) -> bool:
    """Whether 0/1 patterns are a logic table, a function of their count, or too few to conflict.

    Anything else is probably noisy, and training it until the criteria hold would learn the noise.
    """
    rows, columns = bits.shape
    counts = bits.sum(axis=1)
    if counts.min() == counts.max() > 1 and columns <= MAX_BITS:
        return False  # Categories, a bit for each: the count table has nothing to go by.
    keys = bits @ 2 ** np.arange(columns) if columns <= MAX_BITS else counts
    pairs = keys.astype(int) * (classes.max() + 1) + classes
    return rows <= columns or len(np.unique(keys)) == len(np.unique(pairs))


def given_settings(arguments: dict[str, Any]) -> dict[str, Any]:
    """The settings that an estimator's arguments name. Those in `options` come out on top."""
    options = arguments["options"] or {}
    if not isinstance(options, dict) or not set(options) <= set(_SETTINGS):
        raise InputError(f"options must be a dict with keys among {', '.join(_SETTINGS)}")
    given = {name: arguments[name] for name in _SETTINGS if name in arguments}
    given = {name: value for name, value in given.items() if value is not None or name not in _OPEN}
    given |= options
    if isinstance(given["hidden"], Integral):  # as scikit-learn's MLPClassifier allows
        given["hidden"] = (given["hidden"],)
    return given


def choose_settings(given: dict[str, Any], exact: bool, n_columns: int) -> Settings:
    cutwise, layered = given["rule"] == "cutwise", np.size(given["hidden"]) > 0
    several_somas = given.get("somas_per_class", 1) != 1
    competing = given.get("competing", several_somas or (cutwise and not exact and not layered))

    chosen: dict[str, Any] = {"competing": competing}
    if competing or not exact:
        chosen |= {"max_epochs": 200 if layered else 20, "anneal": True}
    elif cutwise and "max_epochs" not in given:
        # No change to a run that converges; one that cannot comes to rest.
        chosen |= {"anneal": True}
    if not exact or n_columns > MAX_BITS:
        # Not a logic table: the inputs differ in meaning, dynamic rates run away, and large first
        # weights stay as noise.
        chosen |= {"binding": "input", "dynamic_rates": False}
        if not layered:
            chosen |= {"weight_low": -0.01, "weight_high": 0.01}
    if np.size(given["hidden"]) > 1:
        # Weights of one sign would saturate every soma after the first layer.
        chosen |= {"weight_low": -2.0, "weight_high": 2.0}
    return Settings(**chosen | given)
