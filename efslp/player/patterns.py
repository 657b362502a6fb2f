"""The patterns that the browser shows one by one: those of the confusion matrix, and a plate's."""

import io

import numpy as np
from numpy import ndarray
from PIL import Image

from efslp.network.network import Network
from efslp.player.packing import Json, as_text, is_crisp, packed, rounded
from efslp.player.run import Run
from efslp.player.weights import WeightsView
lazy from efslp.plates.paper.answers import answers

MOST_PATTERNS = 1000  # evenly spaced; only the last frame scores them all
MOST_PICTURE_BYTES = 200_000
_PHOTO_FRAME = (480, 240)


class PatternsView:
    def __init__(self, run: Run, weights: WeightsView, class_order: list[int]) -> None:
        self.run, self.weights, self.class_order = run, weights, class_order
        trainer = run.trainer
        self.memberships, self.classes = trainer.memberships, trainer.classes
        if run.held_out and run.has_held_out:
            self.memberships, self.classes = run.held_out
        self.scored = slice(None, None, -(-len(self.classes) // MOST_PATTERNS))
        scored = self.memberships[self.scored]
        each = scored.shape[1] / (8 if is_crisp(scored) else 1)
        self.n_shown = len(scored) if run.plane else max(1, int(MOST_PICTURE_BYTES / each))
        self.contours = run.plate.contours if run.plate else None

    def scene(self) -> Json:
        run, shown = self.run, self.memberships[self.scored][: self.n_shown]
        patterns: Json = {
            "classes": self._places(self.classes[self.scored][: self.n_shown]).tolist()
        }
        if not run.image_shape and shown.shape[1] <= 12 and is_crisp(shown):
            patterns["labels"] = ["".join(f"{m:.0f}" for m in row) for row in shown]
        elif run.plane:
            points = (run.plane.held_out if run.has_held_out else run.plane.training).inputs
            patterns["labels"] = [f"{x:.2f}, {y:.2f}" for x, y in points[self.scored]]
        else:
            fits = run.image_shape and np.prod(run.image_shape) == shown.shape[1]
            shape = run.image_shape if fits else (1, shown.shape[1])
            patterns |= {"shape": shape, "memberships": packed(shown)}
        return {"patterns": patterns, "plate": self._plate()}

    def frame(self, network: Network, last: bool) -> Json:
        scored = slice(None) if last else self.scored
        answered, classes = network.predict(self.memberships[scored]), self.classes[scored]
        shown = (answered[self.scored] if last else answered)[: self.n_shown]
        frame = {
            "heldOutAccuracy": float((answered == classes).mean()),
            "confusion": _confusion(classes, answered, self.class_order),
            "patterns": self._winners(network, self.memberships[self.scored][: len(shown)], shown),
        }
        if self.contours is not None:
            names = [str(name) for name in self.run.class_names]
            found = answers(network, self.contours, names)
            winners = np.array([names.index(answer.text) for answer in found])
            outputs = np.array([answer.outputs[self.class_order] for answer in found])
            frame["plate"] = self._winners(network, self.contours, winners) | {
                "outputs": {"shape": outputs.shape, "numbers": rounded(outputs.round(2))},
                "fires": [answer.fires for answer in found],
            }
        return frame

    def _winners(self, network: Network, memberships: ndarray, answered: ndarray) -> Json:
        """Each pattern's answer and, if its weights are on show, the soma that gave it."""
        winners = {"classes": packed(self._places(answered))}
        if self.weights.explains_answers:
            if network.somas_per_class > 1:
                somas = network.outputs(memberships).argmax(axis=1)
            else:
                somas = answered.clip(max=len(network.soma_class) - 1)  # two classes share one
            winners["somas"] = packed(_places_in(self.weights.shown, somas))
        return winners

    def _places(self, classes: ndarray) -> ndarray:
        return _places_in(np.array(self.class_order), classes)

    def _plate(self) -> Json | None:
        plate = self.run.plate
        if plate is None or self.contours is None:
            return None
        photo, file = Image.fromarray(plate.picture), io.BytesIO()
        size = photo.size
        photo.thumbnail(_PHOTO_FRAME)
        photo.save(file, "JPEG", quality=85)
        return {
            "photo": "data:image/jpeg;base64," + as_text(file.getvalue()),
            "size": size,
            "boxes": np.array(plate.boxes_in_picture).tolist(),
            "contours": packed(self.contours),
        }


def _places_in(shown: ndarray, values: ndarray) -> ndarray:
    """Where each value stands among those shown, or -1."""
    matches = values[:, None] == shown
    return np.where(matches.any(axis=1), matches.argmax(axis=1), -1)


def _confusion(classes: ndarray, answered: ndarray, shown: list[int]) -> list[list[int]]:
    is_true, is_answered = (np.equal.outer(shown, of).astype(float) for of in (classes, answered))
    return (is_true @ is_answered.T).astype(int).tolist()
