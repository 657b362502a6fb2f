"""Train's choices by their names in a link: their defaults, and the settings they stand for."""

from collections.abc import Mapping
from typing import Any

from efslp.network.settings import Settings

Choices = Mapping[str, Any]

RIVAL = "b_"  # starts the names of the second racer's choices
DIGITS = "Plate digits"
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

# The settings that the paper gives. It leaves the binding open, so that follows the data.
PAPERS: dict[str, Any] = {
    "rule": "paper",
    "rate": Settings.learning_rate,
    "momentum": 0.75,
    "weights": "0 to 1",
    "hidden": "none",
    "activation": Settings.activation_criterion,
    "inactivation": Settings.inactivation_criterion,
    "split": True,
    "dynamic": True,
    "factor": Settings.factor,
    "competing": False,
}

# What suits each kind of data.
_LOGIC = {
    name: PAPERS[name]
    for name in ("rule", "rate", "weights", "activation", "inactivation", "dynamic", "competing")
} | {"binding": "rank", "epochs": Settings.max_epochs}
# The digits emerge from small weights at a low, fixed rate. Tight criteria would speckle them
# again, as the somas learn the last odd patterns by heart.
_DIGITS = _LOGIC | {
    "rate": 0.01,
    "weights": "-0.01 to 0.01",
    "activation": 0.75,
    "inactivation": 20.0,
    "dynamic": False,
    "binding": "input",
}
_POINTS = _LOGIC | {"rule": "cutwise", "competing": True, "binding": "input", "epochs": 50}
SUITED: dict[str, dict[str, Any]] = {
    DIGITS: _DIGITS,
    **dict.fromkeys(("XOR", "Parity", "Truth table"), _LOGIC),
    **dict.fromkeys(SHAPES, _POINTS | {"sets": 9}),
    "Your points": _POINTS | {"sets": 4},
}
PER_RACER = (*PAPERS, "binding", "somas")


def for_both(choices: Choices) -> dict[str, Any]:
    """The same choices, for the second racer too."""
    return {**choices, **{RIVAL + name: choices[name] for name in PER_RACER if name in choices}}


DEFAULTS: dict[str, Any] = {
    "lesson": None,
    "data": DIGITS,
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
    "seed": Settings.seed,
    "race": False,
    **for_both(PAPERS | {"somas": 1} | _DIGITS),
}


def suited_to_layers(hidden: str, prefix: str) -> dict[str, Any]:
    """Hidden layers learn best at a high rate, without momentum, from sizeable weights."""
    depth = len(HIDDEN[hidden])
    suited = {"rate": 0.5, "momentum": 0.0, "weights": "-2 to 2" if depth > 1 else "0 to 1"}
    return {prefix + name: value for name, value in suited.items()} if depth else {}


def in_use(choices: Choices) -> Choices:
    """Without the second racer's, unless there is a race."""
    race = choices["race"]
    return {name: value for name, value in choices.items() if race or not name.startswith(RIVAL)}


def racers(choices: Choices) -> list[Settings]:
    """The settings of each network: one, or two in a race."""
    return [settings_of(choices, prefix) for prefix in ("", RIVAL)[: 1 + choices["race"]]]


def settings_of(choices: Choices, prefix: str = "") -> Settings:
    """A choice that the rule does not use is left out."""
    own = {name: choices[prefix + name] for name in PER_RACER}
    hidden = HIDDEN[own["hidden"]] if own["rule"] == "cutwise" else ()
    low, high = WEIGHTS[own["weights"]]
    return Settings(
        rule=own["rule"],
        learning_rate=own["rate"],
        momentum=own["momentum"],
        weight_low=low,
        weight_high=high,
        hidden=hidden,
        activation_criterion=own["activation"],
        inactivation_criterion=own["inactivation"],
        split_criteria=own["split"],
        dynamic_rates=own["dynamic"] and own["rule"] == "paper",
        factor=own["factor"],
        binding=own["binding"],
        competing=own["competing"] and own["rule"] == "cutwise" and not hidden,
        somas_per_class=own["somas"],
        seed=choices["seed"],
        max_epochs=choices["epochs"],
    ).resolved()
