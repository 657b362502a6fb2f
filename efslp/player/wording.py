"""A run's settings, in words."""

from collections.abc import Sequence

from efslp.network.settings import Settings
from efslp.wording import counted


def in_words(settings: Settings) -> str:
    return ", ".join(filter(None, [f"Rule {settings.rule_name}", *_traits(settings)])) + "."


def titles(racers: Sequence[Settings]) -> list[str]:
    """Name each racer by its rule and, if they share it, by the first thing that differs."""
    names = [settings.rule_name for settings in racers]
    if len(racers) == 1:
        return [""]
    if names[0] != names[1]:
        return names
    pairs = zip(*map(_traits, racers), strict=True)
    differing = next(((a, b) for a, b in pairs if a != b), ("left", "right"))
    return [f"{names[0]}, {trait}" if trait else names[0] for trait in differing]


def _traits(settings: Settings) -> list[str]:
    """The same places for every network. One that does not apply is empty."""
    s = settings.resolved()
    own_targets, uses_factor = not s.competing, s.rule in ("conventional", "paper")
    criteria = f"criteria {s.activation_criterion:g} and {s.inactivation_criterion:g}"
    return [
        f"hidden {' + '.join(map(str, s.hidden))}" if s.hidden else "one layer",
        f"{s.somas_per_class} competing a class" * s.competing,
        f"weights {s.weight_low:g} to {s.weight_high:g}" * own_targets,
        f"η {s.learning_rate:g}",
        f"α {s.momentum:g}" * own_targets,
        "dynamic rates" if s.dynamic_rates else "falling rate" if s.anneal else "fixed rates",
        f"factor {s.factor}" * uses_factor,
        f"{s.binding} binding",
        criteria if s.split_criteria else f"one criterion of {s.inactivation_criterion:g}",
        f"at most {counted(s.max_epochs, 'epoch')}",
        f"seed {s.seed}",
    ]
