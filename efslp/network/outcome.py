"""A run's end, in words."""

from collections.abc import Callable

from efslp.network.kernel.learning import DIVERGED_WEIGHT
from efslp.network.learners import Errors
from efslp.network.settings import Settings


def epochs_text(epochs: int) -> str:
    return f"{epochs:,} epoch{'' if epochs == 1 else 's'}"


def describe(
    reason: str, epochs: int, settings: Settings, measure: Callable[[], Errors], n_patterns: int
) -> str:
    span = epochs_text(epochs)
    if reason == "converged":
        met = "both criteria hold" if settings.split_criteria else "the criterion holds"
        return f"Converged after {span}: {met}."
    if reason == "finished":
        return f"Finished the planned {span}."
    if reason == "diverged":
        return (
            f"Diverged after {span}: a weight passed {DIVERGED_WEIGHT:,.0f}. "
            "The last finite weights are kept. Lower the momentum or the learning rate."
        )
    opening = f"Stopped after {span}." if reason == "stopped" else f"Did not converge in {span}."
    return " ".join([opening, *_faults(settings, measure(), n_patterns)])


def _faults(settings: Settings, errors: Errors, n_patterns: int) -> list[str]:
    faults = []
    if wrong := round((1 - errors.accuracy) * n_patterns):
        verb = "is" if wrong == 1 else "are"
        faults.append(
            f"{wrong:,} of {n_patterns:,} training patterns {verb} still classed wrongly."
        )
    if settings.competing:
        return faults
    if settings.rule == "paper" and settings.linear_activation and errors.activation.max() == 1:
        faults.append("A soma is stuck at 0, where this rule's step is 0: a lower rate helps.")
    if settings.split_criteria:
        measures = [
            ("largest activation error", errors.activation.max(), settings.activation_criterion),
            ("inactivation error", errors.inactivation.sum(), settings.inactivation_criterion),
        ]
    else:
        measures = [("squared error", errors.squared.sum(), settings.inactivation_criterion)]
    return faults + [
        f"The {name} is {value:.3g}, above its criterion of {criterion:g}."
        for name, value, criterion in measures
        if value > criterion
    ]
