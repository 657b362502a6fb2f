"""A run and its frames as the plain values that the browser draws."""

import base64
from typing import Any

import numpy as np
from numpy import ndarray

from efslp.network.frames import Frame
from efslp.ui.player.run import Plane, Run

# However large the network, a frame shows no more than this.
MOST_WEIGHTS = 40_000
MOST_SOMAS = 64
MOST_CLASSES = 48
MOST_SCORED = 1000  # patterns in the confusion matrix, until the last frame
DIAGRAM_WIDTH = 16  # inputs or somas in a layer
SURFACE_SIDE = 48

Json = dict[str, Any]


class Portrait:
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
        # A step's edge needs several samples a cell to come out straight.
        self.samples = 4 if self.settings.rule == "classic" and network.n_inputs == 2 else 1
        self.grid = run.plane.fuzzifier(_square(SURFACE_SIDE * self.samples)) if run.plane else None
        self.picture = self._picture_shape()
        widths = (network.n_inputs, *(len(layer.bias) for layer in network.layers))
        small = max(widths) <= DIAGRAM_WIDTH
        self.view = "pictures" if self.picture else "diagram" if small else "matrix"

        self.n_first = len(network.layers[0].bias)
        room = min(MOST_SOMAS, max(1, MOST_WEIGHTS // network.n_inputs))
        rivals = self.settings.somas_per_class if self.settings.competing else 1
        self.shown = np.arange(0, self.n_first, 1 if self.n_first <= room else rivals)[:room]

    def _picture_shape(self) -> tuple[int, int] | None:
        shape, plane = self.run.image_shape, self.run.plane
        if plane and plane.fuzzifier.kind == "grid":
            shape = plane.fuzzifier.sets, plane.fuzzifier.sets
        fits = shape and shape[0] * shape[1] == self.trainer.network.n_inputs <= MOST_WEIGHTS
        return shape if fits and self.settings.binding == "input" else None

    def scene(self) -> Json:
        """What racers have in common: the data."""
        run, trainer = self.run, self.trainer
        rows = zip(trainer.memberships, trainer.classes, strict=True) if self.is_table else ()
        return {
            "classes": [str(name) for name in run.class_names[:MOST_CLASSES]],
            "allClasses": len(run.class_names),
            "heldOut": run.has_held_out,
            "picture": run.image_shape is not None,
            "slow": trainer.n_patterns <= 32,
            "table": [("".join(f"{m:.0f}" for m in row), int(c)) for row, c in rows] or None,
            "plane": _plane(run.plane) if run.plane else None,
        }

    def lane(self) -> Json:
        """What stays the same throughout this run."""
        settings, network = self.settings, self.trainer.network
        somas = [str(self.run.class_names[c]) for c in network.soma_class]
        first = [f"h{i + 1}" for i in range(self.n_first)] if settings.hidden else somas
        inputs = list(self.run.input_names) or [f"input {i + 1}" for i in range(network.n_inputs)]
        if settings.binding == "rank":
            inputs = ["lowest", *(f"rank {i}" for i in range(2, network.n_inputs)), "highest"]
        notes = {
            "by rank: the inputs are sorted first": settings.binding == "rank",
            "blue speaks for the class": self.picture and not settings.hidden,
            "first layer": settings.hidden and self.view != "diagram",
            f"{len(self.shown)} of {self.n_first} somas": len(self.shown) < self.n_first,
        }
        return {
            "title": self.run.title,
            "view": self.view,
            "picture": self.picture,
            "weightsNote": ", ".join(note for note, holds in notes.items() if holds),
            "inputs": None if self.picture else inputs[:MOST_WEIGHTS],
            "somas": somas[:MOST_SOMAS],
            "firstLayer": [first[i] for i in self.shown],
            "hasBias": settings.bias,
            "ratesChange": bool(settings.dynamic_rates or settings.anneal),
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
            {"somas": _rounded(each[:MOST_SOMAS]), "judged": float(all_)} for each, all_ in pairs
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
            "confusion": _confusion(classes, answers, network.n_classes),
            "rate": float(frame.learning_rates.mean()),
            "momentum": float(frame.momenta.mean()),
            "verdict": self._verdict() if last else None,
            **self._weights(frame),
        }
        if frame.pattern is not None and (self.view == "diagram" or self.run.image_shape):
            shown["input"] = _packed(network.bound(trainer.memberships[None, frame.pattern]))
            shown["label"] = str(self.run.class_names[trainer.classes[frame.pattern]])
        if self.is_table:
            shown["outputs"] = _rounded(network.probabilities(memberships)[:, 1])
            shown["answers"] = answers.tolist()
        if self.grid is not None:
            lean = 2 * network.probabilities(self.grid)[:, 1] - 1
            shown["surface"] = _packed(
                lean.reshape((SURFACE_SIDE, self.samples) * 2).mean(axis=(1, 3))
            )
        return shown

    def _weights(self, frame: Frame) -> Json:
        network = frame.network
        if self.view == "diagram":
            parts = [layer._asdict() for layer in network.layers]
            if not network.has_table:
                parts = [{"weights": part["weights"], "bias": part["bias"]} for part in parts]
            limit = max(abs(network.weights).max(), abs(network.bias).max())
        else:
            weights, bias, _ = network.layers[0]
            weights = weights[self.shown, :MOST_WEIGHTS]
            # Not quite the largest, so that a few strays do not pale the rest.
            limit = np.sort(abs(weights), axis=None)[int(0.99 * weights.size)]
            if self.grid is not None and self.picture:  # as on the surface: y runs upwards
                weights = np.rot90(weights.reshape(-1, *self.picture), axes=(1, 2))
            parts = [{"weights": weights.reshape(len(self.shown), -1), "bias": bias[self.shown]}]
        layers = [{name: _packed(array) for name, array in part.items()} for part in parts]
        return {"layers": layers, "limit": float(limit)}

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


def _square(side: int) -> ndarray:
    """Points all over the unit square, top row first."""
    steps = np.linspace(0, 1, side)
    return np.stack(np.meshgrid(steps, steps[::-1]), axis=-1).reshape(-1, 2)


def _plane(plane: Plane) -> Json:
    fuzzy = plane.fuzzifier.kind != "none"
    return {
        "axes": plane.training.input_names,
        "points": [
            (*_rounded(point), int(label), held_out)
            for held_out, part in enumerate((plane.training, plane.held_out))
            for point, label in zip(part.inputs, part.classes, strict=True)
        ],
        "memberships": [
            _rounded(curve) for curve in plane.fuzzifier.curves(np.linspace(0, 1, 241)).T
        ]
        if fuzzy
        else None,
    }


def _confusion(classes: ndarray, answers: ndarray, n_classes: int) -> list[list[int]]:
    n = min(n_classes, MOST_CLASSES)
    shown = (classes >= 0) & (classes < n) & (answers < n)
    return np.bincount((n * classes + answers)[shown], minlength=n * n).reshape(n, n).tolist()


def _rounded(values: ndarray) -> list[float]:
    return [float(f"{value:.4g}") for value in values.ravel().tolist()]


def _packed(array: ndarray) -> Json:
    """Small arrays go as numbers, large ones as a byte a value."""
    if array.size <= 128:
        return {"shape": array.shape, "numbers": _rounded(array)}
    scale = float(abs(array).max()) / 127 or 1.0
    levels = np.rint(array / scale).astype(np.int8)
    return {
        "shape": array.shape,
        "scale": scale,
        "bytes": base64.b64encode(levels.tobytes()).decode(),
    }
