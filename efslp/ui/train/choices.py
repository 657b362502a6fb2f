"""What each choice on Train may be. Its name is that in the URL."""

from typing import Any

from efslp.datasets.logic import MAX_BITS
from efslp.network.settings import BINDINGS, FACTORS, RANGES, RULES
from efslp.player.lessons.choices import DEFAULTS, HIDDEN, SUITED, WEIGHTS, for_both
from efslp.player.lessons.points import MOST_POINTS
from efslp.player.lessons.problem import table_rows
from efslp.player.lessons.texts import LESSONS
from efslp.ui.link import Choice

_OPTIONS = {
    "data": SUITED,
    **{f"ones{n_inputs}": table_rows(n_inputs) for n_inputs in (2, 3, 4)},
    "fuzzy": ("grid", "triangles", "ramps", "minmax"),
    "rule": RULES,
    "weights": WEIGHTS,
    "hidden": HIDDEN,
    "factor": FACTORS,
    "binding": BINDINGS,
    "somas": (1, 2, 4, 6),
}
_BOUNDS: dict[str, Any] = {
    "lesson": (1, len(LESSONS)),
    "held_out": (0, 50),
    "bits": (2, MAX_BITS),
    "inputs": (2, 4),
    "noise": (0.0, 0.1),
    "sets": (2, 12),
    "rate": RANGES["learning_rate"],
    "momentum": RANGES["momentum"],
    "activation": RANGES["activation_criterion"],
    "inactivation": RANGES["inactivation_criterion"],
    "seed": RANGES["seed"],
    "epochs": RANGES["max_epochs"],
}
CHOICES = {
    name: Choice(default, for_both(_OPTIONS).get(name, ()), for_both(_BOUNDS).get(name, ()))
    for name, default in DEFAULTS.items()
} | {"points": Choice(DEFAULTS["points"], longest=7 * MOST_POINTS)}
