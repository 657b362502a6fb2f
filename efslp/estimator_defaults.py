"""The settings that `FuzzyPerceptron` takes from the data where its arguments leave them open."""

from dataclasses import fields
from typing import Any

from efslp.datasets.logic import MAX_BITS
from efslp.errors import InputError
from efslp.network.settings import Settings

_SETTINGS = [field.name for field in fields(Settings)]


def choose_settings(arguments: dict[str, Any], crisp: bool, n_columns: int) -> Settings:
    """`crisp` says that the inputs are all 0 or 1."""
    options = arguments["options"] or {}
    if not isinstance(options, dict) or not set(options) <= set(_SETTINGS):
        raise InputError(f"options must be a dict with keys among {', '.join(_SETTINGS)}")
    given = {name: arguments[name] for name in _SETTINGS if arguments.get(name) is not None}
    given |= options
    cutwise, layered = given.get("rule") == "cutwise", bool(given.get("hidden"))
    several_somas = given.get("somas_per_class", 1) != 1
    competing = given.get("competing", several_somas or (cutwise and not crisp and not layered))

    chosen: dict[str, Any] = {"competing": competing}
    if competing or not crisp:
        chosen |= {"max_epochs": 200 if layered else 20, "anneal": True}
    elif cutwise and "max_epochs" not in given:
        # No change to a run that converges; one on contradictory rows comes to rest.
        chosen |= {"anneal": True}
    if not crisp or n_columns > MAX_BITS:
        # Not a logic table: the inputs differ in meaning, and large first weights stay as noise.
        chosen |= {"binding": "input"}
        if not layered:
            chosen |= {"weight_low": -0.01, "weight_high": 0.01}
    return Settings(**chosen | given)
