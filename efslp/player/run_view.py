"""A run and its frames as the plain values that the browser draws."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from efslp.network.frames import Frame
from efslp.player.packing import Json, packed, rounded
from efslp.player.run import Run
from efslp.player.surface import Surface
from efslp.player.weights import MOST_SOMAS, WeightsView

# In the confusion matrix. The last frame scores every pattern.
MOST_CLASSES = 48
MOST_SCORED = 1000


class RunView:
    def __init__(self, run: Run) -> None:
        self.run, self.trainer = run, run.trainer
        network, patterns = self.trainer.network, self.trainer.memberships
        self.settings = network.settings
        self.is_table = (
            network.n_classes == 2
            and len(patterns) <= 16
            and network.n_inputs <= 4
            and not run.has_held_out
            and bool(np.isin(patterns, (0, 1)).all())
        )
        self.class_order = _in_reading_order(run.class_names)[:MOST_CLASSES]
        self.weights = WeightsView(run)
        self.surface = Surface(run.plane, network) if run.plane else None

    def scene(self) -> Json:
        """What racers have in common: the data."""
        run, trainer = self.run, self.trainer
        rows = zip(trainer.memberships, trainer.classes, strict=True) if self.is_table else ()
        return {
            "classes": [str(run.class_names[c]) for c in self.class_order],
            "allClasses": len(run.class_names),
            "heldOut": run.has_held_out,
            "picture": run.image_shape is not None,
            "slow": trainer.n_patterns <= 32,
            "table": [("".join(f"{m:.0f}" for m in row), int(c)) for row, c in rows] or None,
            "plane": self.surface.describe() if self.surface else None,
        }

    def lane(self) -> Json:
        """What stays the same throughout this run."""
        return self.weights.describe() | {
            "title": self.run.title,
            "ratesChange": bool(self.settings.dynamic_rates or self.settings.anneal),
            "charts": self._charts(),
        }

    def _charts(self) -> list[Json]:
        """The error charts, in the order of `_errors`."""
        settings = self.settings
        active: Json = {"title": "Activation error", "target": "target 1"}
        inactive: Json = {"title": "Inactivation error", "target": "target 0"}
        if settings.competing:
            return [
                active | {"target": "own class", "measure": "worst mean"},
                inactive | {"target": "as rival", "measure": "worst mean"},
            ]
        inactive |= {"measure": "ΣE²", "criterion": settings.inactivation_criterion, "log": True}
        if not settings.split_criteria:
            return [inactive | {"title": "Squared error", "target": "all targets"}]
        active |= {"measure": "max |E|", "criterion": settings.activation_criterion}
        return [active, inactive]

    def _errors(self, frame: Frame) -> list[Json]:
        active, inactive, squared, _ = frame.errors
        if self.settings.competing:
            pairs = [(active, active.max()), (inactive, inactive.max())]
        elif self.settings.split_criteria:
            pairs = [(active, active.max()), (inactive, inactive.sum())]
        else:
            pairs = [(squared, squared.sum())]
        return [
            {"somas": rounded(each[:MOST_SOMAS]), "judged": float(all_)} for each, all_ in pairs
        ]

    def frame(self, frame: Frame, last: bool) -> Json:
        network, trainer = frame.network, self.trainer
        memberships, classes = trainer.memberships, trainer.classes
        if self.run.held_out and self.run.has_held_out:
            memberships, classes = self.run.held_out
        every = 1 if last else -(-len(classes) // MOST_SCORED)
        answers, classes = network.predict(memberships[::every]), classes[::every]
        shown = {
            "epoch": frame.epoch,
            "clock": _clock(frame.seen, trainer.n_patterns),
            "pattern": frame.pattern,
            "errors": self._errors(frame),
            "accuracy": frame.errors.accuracy,
            "heldOutAccuracy": float((answers == classes).mean()),
            "confusion": _confusion(classes, answers, self.class_order),
            "rate": float(frame.learning_rates.mean()),
            "momentum": float(frame.momenta.mean()),
            "verdict": self._verdict() if last else None,
            **self.weights.frame(network),
        }
        if frame.pattern is not None and (self.weights.kind == "diagram" or self.run.image_shape):
            shown["input"] = packed(network.bound(trainer.memberships[None, frame.pattern]))
            shown["label"] = str(self.run.class_names[trainer.classes[frame.pattern]])
        if self.is_table:
            shown["outputs"] = rounded(network.probabilities(memberships)[:, 1])
            shown["answers"] = answers.tolist()
        if self.surface:
            shown["surface"] = self.surface.frame(network)
        return shown

    def _verdict(self) -> Json:
        headline, _, detail = self.trainer.summary().partition(". ")
        moods = {"converged": "good", "finished": "good", "stopped": ""}
        mood = moods.get(str(self.trainer.stop_reason), "bad")
        return {"headline": headline.rstrip(".") + ".", "detail": detail, "mood": mood}


def _clock(seen: int, n_patterns: int) -> str:
    if seen == 0:
        return "Initial weights"
    epochs, into = divmod(seen, n_patterns)
    if into == 0:
        return f"End of epoch {epochs:,}"
    return f"Epoch {epochs + 1:,}, pattern {into:,} of {n_patterns:,}"


def _in_reading_order(class_names: Sequence[str]) -> list[int]:
    """Sorted as text, the class 10 would come before 2."""
    names, order = list(map(str, class_names)), list(range(len(class_names)))
    if len(names) > 2 and all(map(str.isdecimal, names)):
        order.sort(key=lambda c: len(names[c]))
    return order


def _confusion(classes: ndarray, answers: ndarray, shown: list[int]) -> list[list[int]]:
    is_true, is_answered = (np.equal.outer(shown, of).astype(float) for of in (classes, answers))
    return (is_true @ is_answered.T).astype(int).tolist()
