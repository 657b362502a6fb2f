"""Every choice on Train, by its name in the URL, with its default."""

from typing import Any

import streamlit as st

RIVAL = "b_"  # starts the names of the second racer's settings

# What suits each kind of data. Train opens on the digits.
FOR_DIGITS = {"rate": 0.05, "weights": "-0.01 to 0.01", "competing": False, "binding": "input"}
FOR_LOGIC = {"rate": 0.5, "weights": "0 to 1", "competing": False, "binding": "rank"}
FOR_POINTS = {"rate": 0.5, "weights": "0 to 1", "competing": True, "binding": "input"}

_SETTINGS = FOR_DIGITS | {
    "rule": "cutwise",
    "momentum": 0.75,
    "hidden": "none",
    "somas": 1,
    "dynamic": True,
    "split": True,
    "activation": 0.09,
    "inactivation": 0.09,
}
DEFAULTS: dict[str, Any] = {
    **_SETTINGS,
    **{RIVAL + name: value for name, value in _SETTINGS.items()},
    "race": False,
    "seed": 0,
    "epochs": 1000,
    "data": "Plate digits",
    "held_out": 20,
    "bits": 3,
    "inputs": 2,
    "ones2": ["11"],
    "ones3": ["010", "011", "100", "101"],
    "ones4": ["0111", "1011", "1101", "1110", "1111"],
    "noise": 0.025,
    "fuzzy": "grid",
    "sets": 9,
    "points": "2530A-3575A-7570B-6525B",
}


def linked(key: str, default_as: str | None = "value") -> dict[str, Any]:
    """A widget's arguments that keep its value in the URL and across pages."""
    default = {default_as: DEFAULTS[key]} if default_as else {}
    return {"key": key, "bind": "query-params", "persist_state": "session", **default}


def choose(label: str, options: Any, key: str, **more: Any) -> Any:
    """A linked select box."""
    index = list(options).index(DEFAULTS[key])
    return st.selectbox(label, options, index, filter_mode=None, **linked(key, None), **more)


def for_both(settings: dict[str, Any]) -> dict[str, Any]:
    """These settings for the first racer and for the second."""
    return settings | {RIVAL + name: value for name, value in settings.items() if name in _SETTINGS}
