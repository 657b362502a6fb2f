"""A run and its frames as the plain values that the browser draws."""

from collections.abc import Sequence

from efslp.network.frames import Frame
from efslp.player.packing import Json, is_crisp, packed, rounded
from efslp.player.patterns import PatternsView
from efslp.player.run import Run
from efslp.player.surface import Surface
from efslp.player.weights import MOST_SOMAS, WeightsView
from efslp.player.wording import in_words

MOST_CLASSES = 48  # in the confusion matrix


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
            and is_crisp(patterns)
        )
        self.class_order = _in_reading_order(run.class_names)[:MOST_CLASSES]
        self.weights = WeightsView(run)
        self.patterns = PatternsView(run, self.weights, self.class_order)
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
            **self.patterns.scene(),
        }

    def lane(self) -> Json:
        """What stays the same throughout this run."""
        return self.weights.describe() | {
            "title": self.run.title,
            "settings": in_words(self.settings),
            "ratesChange": bool(self.settings.dynamic_rates or self.settings.anneal),
            "charts": self._charts(),
        }

    def _charts(self) -> list[Json]:
        learner = self.trainer.learner
        return [
            {
                "title": each.name.capitalize(),
                "target": each.over,
                "measure": each.formula,
                "criterion": each.criterion,
                "log": each.is_sum,
            }
            for each in learner.measures(learner.errors(quickly=True))
        ]

    def _errors(self, frame: Frame) -> list[Json]:
        return [
            {"somas": rounded(each.of_somas[:MOST_SOMAS]), "judged": float(each.value)}
            for each in self.trainer.learner.measures(frame.errors)
        ]

    def frame(self, frame: Frame, last: bool) -> Json:
        network, trainer = frame.network, self.trainer
        shown = {
            "epoch": frame.epoch,
            "clock": _clock(frame.seen, trainer.n_patterns),
            "pattern": frame.pattern,
            "errors": self._errors(frame),
            "accuracy": frame.errors.accuracy,
            "rate": float(frame.learning_rates.mean()),
            "momentum": float(frame.momenta.mean()),
            "verdict": self._verdict() if last else None,
            **self.weights.frame(network),
            **self.patterns.frame(network, last),
        }
        if frame.pattern is not None and (self.weights.kind == "diagram" or self.run.image_shape):
            shown["input"] = packed(network.bound(trainer.memberships[None, frame.pattern]))
            shown["label"] = str(self.run.class_names[trainer.classes[frame.pattern]])
        if self.is_table:
            shown["outputs"] = rounded(network.probabilities(trainer.memberships)[:, 1])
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
