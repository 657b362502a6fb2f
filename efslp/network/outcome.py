"""A run's end, in words."""

from efslp.network.learner import Learner
from efslp.network.settings import DIVERGED_WEIGHT


def epochs_text(epochs: int) -> str:
    return f"{epochs:,} epoch{'' if epochs == 1 else 's'}"


def describe(reason: str, epochs: int, learner: Learner) -> str:
    span, settings = epochs_text(epochs), learner.settings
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
    return " ".join([opening, *_faults(learner)])


def _faults(learner: Learner) -> list[str]:
    settings, errors, n_patterns = learner.settings, learner.errors(), len(learner.patterns)
    faults = []
    if wrong := round((1 - errors.accuracy) * n_patterns):
        verb = "is" if wrong == 1 else "are"
        faults.append(
            f"{wrong:,} of {n_patterns:,} training patterns {verb} still classed wrongly."
        )
    uses_value = settings.rule == "paper" and settings.factor == "value"
    if uses_value and settings.linear_activation and errors.activation.max() == 1:
        faults.append("A soma is stuck at 0, where the factor “value” gives no step: use “slope”.")
    return faults + [
        f"The {each.name} is {each.value:.3g}, above its criterion of {each.criterion:g}."
        for each in learner.measures(errors)
        if each.criterion is not None and each.value > each.criterion
    ]
