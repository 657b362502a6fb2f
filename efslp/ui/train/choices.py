"""Every choice on Train: its name in the URL, its default, and what it may be."""

from itertools import product
from typing import Any

from efslp.datasets.logic import MAX_BITS
from efslp.network.settings import BINDINGS, RANGES, RULES
from efslp.ui.link import Choice

RIVAL = "b_"  # starts the names of the second racer's settings
MAX_CLICKED = 300  # points

WEIGHTS = {
    "0 to 1": (0.0, 1.0),
    "-0.5 to 0.5": (-0.5, 0.5),
    "-1 to 1": (-1.0, 1.0),
    "-0.01 to 0.01": (-0.01, 0.01),
    "-2 to 2": (-2.0, 2.0),
    "-10 to 10": (-10.0, 10.0),
}
HIDDEN = {"none": (), "4": (4,), "8": (8,), "16": (16,), "16, 8": (16, 8), "16, 8, 8": (16, 8, 8)}
SHAPES = {"Moons": "moons", "Circles": "circles", "Spiral": "spiral", "XOR blobs": "xor blobs"}

# The settings that suit each kind of data.
_DIGITS = {"rate": 0.05, "weights": "-0.01 to 0.01", "competing": False, "binding": "input"}
_LOGIC = {"rate": 0.5, "weights": "0 to 1", "competing": False, "binding": "rank"}
_POINTS = {"rate": 0.5, "weights": "0 to 1", "competing": True, "binding": "input"}
SUITED: dict[str, dict[str, Any]] = {
    "Plate digits": _DIGITS | {"epochs": 1000},
    **dict.fromkeys(("XOR", "Parity", "Truth table"), _LOGIC | {"epochs": 1000}),
    **dict.fromkeys(SHAPES, _POINTS | {"epochs": 50, "sets": 9}),
    "Your points": _POINTS | {"epochs": 50, "sets": 4},
}


def _rows(n_inputs: int) -> list[str]:
    return ["".join(bits) for bits in product("01", repeat=n_inputs)]


PER_RACER = {
    "rule": Choice("cutwise", RULES),
    "rate": Choice(_DIGITS["rate"], bounds=RANGES["learning_rate"]),
    "momentum": Choice(0.75, bounds=RANGES["momentum"]),
    "weights": Choice(_DIGITS["weights"], WEIGHTS),
    "hidden": Choice("none", HIDDEN),
    "activation": Choice(0.09, bounds=RANGES["activation_criterion"]),
    "inactivation": Choice(0.09, bounds=RANGES["inactivation_criterion"]),
    "split": Choice(True),
    "dynamic": Choice(True),
    "binding": Choice(_DIGITS["binding"], BINDINGS),
    "competing": Choice(False),
    "somas": Choice(1, (1, 2, 4, 6)),
}
CHOICES = {
    "lesson": Choice(None, bounds=(1, 6)),
    "data": Choice("Plate digits", SUITED),
    "held_out": Choice(20, bounds=(0, 50)),
    "bits": Choice(3, bounds=(2, MAX_BITS)),
    "inputs": Choice(2, bounds=(2, 4)),
    "ones2": Choice(["11"], _rows(2)),
    "ones3": Choice(["010", "011", "100", "101"], _rows(3)),
    "ones4": Choice(["0111", "1011", "1101", "1110", "1111"], _rows(4)),
    "noise": Choice(0.025, bounds=(0.0, 0.1)),
    "fuzzy": Choice("grid", ("grid", "triangles", "ramps", "minmax")),
    "sets": Choice(9, bounds=(2, 12)),
    "points": Choice("2530A-3575A-7570B-6525B", longest=6 * MAX_CLICKED),
    **PER_RACER,
    "seed": Choice(0, bounds=RANGES["seed"]),
    "epochs": Choice(1000, bounds=RANGES["max_epochs"]),
    "race": Choice(False),
    **{RIVAL + name: choice for name, choice in PER_RACER.items()},
}
DEFAULTS = {name: choice.default for name, choice in CHOICES.items()}


def suited_to(data: str) -> dict[str, Any]:
    """For both racers."""
    suited = SUITED[data]
    return suited | {RIVAL + name: value for name, value in suited.items() if name in PER_RACER}


def suited_to_layers(hidden: str, prefix: str) -> dict[str, Any]:
    """Hidden layers learn best at a high rate, without momentum, from sizeable weights."""
    depth = len(HIDDEN[hidden])
    suited = {"rate": 0.5, "momentum": 0.0, "weights": "-2 to 2" if depth > 1 else "0 to 1"}
    return {prefix + name: value for name, value in suited.items()} if depth else {}
