"""Which weights the browser gets, and whether as pictures, a diagram or a matrix."""

import numpy as np

from efslp.network.network import Network
from efslp.player.packing import Json, packed
from efslp.player.run import Run

# However large the network, a frame shows no more than this.
MOST_WEIGHTS = 40_000
MOST_SOMAS = 64
DIAGRAM_WIDTH = 16  # inputs or somas in a layer


class WeightsView:
    def __init__(self, run: Run) -> None:
        self.run, network = run, run.trainer.network
        settings, plane = network.settings, run.plane
        self.is_grid = plane is not None and plane.fuzzifier.kind == "grid"
        shape = (plane.fuzzifier.sets,) * 2 if plane and self.is_grid else run.image_shape
        fits = shape and shape[0] * shape[1] == network.n_inputs <= MOST_WEIGHTS
        self.picture = shape if fits and settings.binding == "input" else None
        widths = [len(layer.bias) for layer in network.layers]
        small = max(network.n_inputs, *widths) <= DIAGRAM_WIDTH
        self.kind = "pictures" if self.picture else "diagram" if small else "matrix"

        # If the first layer has too many somas, show one a class, for as many as fit.
        self.n_first = widths[0]
        most = min(MOST_SOMAS, max(1, MOST_WEIGHTS // network.n_inputs))
        every = network.somas_per_class if self.n_first > most else 1
        self.shown = np.arange(0, self.n_first, every)[:most]
        # An answer is then the sum of one picture of weights times the input.
        self.explains_answers = bool(self.picture and run.image_shape and not settings.hidden)

    def describe(self) -> Json:
        run, network = self.run, self.run.trainer.network
        settings, n_inputs = network.settings, network.n_inputs
        somas = [str(run.class_names[c]) for c in network.soma_class]
        first = [f"h{i + 1}" for i in range(self.n_first)] if settings.hidden else somas
        inputs = list(run.input_names) or [f"input {i + 1}" for i in range(n_inputs)]
        if settings.binding == "rank":
            inputs = ["lowest", *(f"rank {i}" for i in range(2, n_inputs)), "highest"][:n_inputs]
        notes = {
            "by rank: the inputs are sorted first": settings.binding == "rank",
            "blue speaks for the class": self.picture and not settings.hidden,
            "first layer": settings.hidden and self.kind != "diagram",
            f"{len(self.shown)} of {self.n_first} somas": len(self.shown) < self.n_first,
        }
        return {
            "view": self.kind,
            "picture": self.picture,
            "weightsNote": ", ".join(note for note, holds in notes.items() if holds),
            "inputs": None if self.picture else inputs[:MOST_WEIGHTS],
            "somas": somas[:MOST_SOMAS],
            "firstLayer": [first[i] for i in self.shown],
            "explainsAnswers": self.explains_answers,
            "hasBias": settings.bias,
        }

    def frame(self, network: Network) -> Json:
        """The layers, and the size of weight that gets full colour."""
        if self.kind == "diagram":
            names = ("weights", "bias", "table") if network.has_table else ("weights", "bias")
            layers = [{name: packed(getattr(of, name)) for name in names} for of in network.layers]
            limit = max(abs(network.weights).max(), abs(network.bias).max())
            return {"layers": layers, "limit": float(limit)}
        first = network.layers[0]
        weights = first.weights[self.shown, :MOST_WEIGHTS]
        if self.is_grid and self.picture:  # as on the surface, y runs upwards
            turned = np.rot90(weights.reshape(-1, *self.picture), axes=(1, 2))
            weights = turned.reshape(weights.shape)
        # Not quite the largest, so that a few strays do not pale the rest.
        limit = np.sort(abs(weights), axis=None)[int(0.99 * weights.size)]
        layer = {"weights": packed(weights), "bias": packed(first.bias[self.shown])}
        return {"layers": [layer], "limit": float(limit)}
