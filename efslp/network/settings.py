"""Everything that decides a run, with each range and limit declared once."""

from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any

import numpy as np

from efslp.errors import InputError
from efslp.network import rules

RULES = ("classic", "conventional", "paper", "cutwise")
OWN_RULE = "own"  # what a model file holds in place of a user's function
FACTORS = ("slope", "value")
BINDINGS = ("rank", "input")
_CHOICES = {"rule": RULES, "factor": FACTORS, "binding": BINDINGS}

# Inclusive. A setting with whole bounds takes whole numbers.
RANGES: dict[str, tuple[float, float]] = {
    "learning_rate": (0.0001, 10.0),
    "momentum": (0.0, 1.5),
    "activation_criterion": (0.0, 1.0),
    "inactivation_criterion": (0.0, 1000.0),
    "weight_low": (-10.0, 10.0),
    "weight_high": (-10.0, 10.0),
    "max_epochs": (1, 1_000_000),
    "seed": (0, 2**32 - 1),
    "somas_per_class": (1, 64),
    "levels": (1, 255),
}
DIVERGED_WEIGHT = 1e6
MAX_HIDDEN_LAYERS = 4
MAX_HIDDEN_SOMAS = 256  # in a layer
MAX_WEIGHTS = 5_000_000
MAX_MEMBERSHIPS = 500_000_000  # patterns times the larger of inputs and somas

_PLAIN = {"momentum": 0.0, "dynamic_rates": False, "linear_activation": False}


@dataclass(frozen=True)
class Settings:
    """The defaults are the paper's. None leaves a choice to the rule."""

    rule: str | rules.Rule = "cutwise"  # A function is trained as "paper" is.
    learning_rate: float = 0.5
    momentum: float | None = None  # 0.75, or 0 with hidden layers
    dynamic_rates: bool | None = None  # on for `paper`
    bias: bool = True
    linear_activation: bool = True  # else the sigmoid
    binding: str = "rank"
    split_criteria: bool = True  # else one squared error sum, held to the inactivation criterion
    activation_criterion: float = 0.09
    inactivation_criterion: float = 0.09
    weight_low: float = 0.0
    weight_high: float = 1.0
    max_epochs: int = 1000
    seed: int = 0
    hidden: tuple[int, ...] = ()
    anneal: bool | None = None  # on with hidden layers or competition
    competing: bool = False
    somas_per_class: int = 4  # when competing
    levels: int = 16  # when competing
    factor: str = "slope"  # what `paper` and `conventional` take of the activation
    net_breaks_ties: bool = True  # else the first of several equal outputs wins

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is not None or field.default is not None:
                object.__setattr__(self, field.name, _checked(field.name, value))
        if self.weight_low > self.weight_high:
            raise InputError("the lowest initial weight is above the highest")
        if self.rule != "cutwise" and (self.hidden or self.competing):
            raise InputError("hidden layers and competing somas need the cutwise rule")
        if self.hidden and self.competing:
            raise InputError("competing somas cannot have hidden layers")

    @property
    def rule_name(self) -> str:
        return self.rule if isinstance(self.rule, str) else getattr(self.rule, "__name__", OWN_RULE)

    @property
    def rule_function(self) -> rules.Rule:
        """Looked up for each run, so that a rule that was replaced from a notebook is used."""
        if callable(self.rule):
            return self.rule
        if self.rule == OWN_RULE:
            raise InputError(
                "a model file does not hold the code of your own rule: "
                "to train on, first call set_params(rule=your_function)"
            )
        if self.rule == "cutwise":
            return rules.layered if self.hidden else rules.cutwise
        return rules.classic if self.rule == "classic" else rules.paper

    @property
    def fixed(self) -> dict[str, Any]:
        """The settings that this rule does not let one choose, and their values."""
        if self.rule == "classic":
            return {**_PLAIN, "binding": "input"}
        if self.rule == "conventional":
            return {**_PLAIN, "bias": False}
        if self.competing:
            return {**_PLAIN, "binding": "input", "bias": True, "linear_activation": True}
        if self.hidden:
            return {"binding": "input", "dynamic_rates": False, "linear_activation": True}
        return {"binding": "input"} if self.rule == "cutwise" else {}

    def resolved(self) -> Settings:
        """What a run really uses: no None is left, and the rule has had its say."""
        defaults: dict[str, Any] = {
            "momentum": 0.0 if self.hidden else 0.75,
            "dynamic_rates": self.rule != "cutwise",
            "anneal": bool(self.hidden) or self.competing,
        }
        left_open = {name: value for name, value in defaults.items() if getattr(self, name) is None}
        return replace(self, **(left_open | self.fixed))


def _checked(name: str, value: Any) -> Any:
    """The value as a plain Python one, or InputError."""
    if name in RANGES:
        return checked_number(name, value, *RANGES[name])
    if name == "hidden":
        if not isinstance(value, tuple | list) or len(value) > MAX_HIDDEN_LAYERS:
            raise InputError(f"hidden must be up to {MAX_HIDDEN_LAYERS} layer sizes, such as (16,)")
        return tuple(checked_number("a hidden layer", size, 1, MAX_HIDDEN_SOMAS) for size in value)
    if name == "rule" and (callable(value) or str(value) == OWN_RULE):
        return value
    if choices := _CHOICES.get(name):
        if not isinstance(value, str) or value not in choices:
            raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        return value
    if not isinstance(value, bool | np.bool_):
        raise InputError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def checked_number(name: str, value: Any, low: float, high: float) -> Any:
    """`value` if it lies from `low` to `high`, and is whole where they are; else InputError."""
    whole = isinstance(low, int)
    is_number = isinstance(value, Integral if whole else Real)
    if not (is_number and low <= value <= high):
        kind = "a whole number" if whole else "a number"
        raise InputError(f"{name} must be {kind} from {low:,} to {high:,}, not {value!r}")
    return int(value) if whole else float(value)
