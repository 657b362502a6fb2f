"""A network's answers all over the unit square, for the browser."""

import numpy as np

from efslp.network.network import Network
from efslp.player.packing import Json, packed, rounded
from efslp.player.run import Plane

SIDE = 48


class Surface:
    def __init__(self, plane: Plane, network: Network) -> None:
        self.plane = plane
        # A step's edge needs several samples a cell to come out straight.
        self.samples = 4 if network.settings.rule == "classic" and network.n_inputs == 2 else 1
        steps = np.linspace(0, 1, SIDE * self.samples)
        top_row_first = np.stack(np.meshgrid(steps, steps[::-1]), axis=-1).reshape(-1, 2)
        self.memberships = plane.fuzzifier(top_row_first)

    def describe(self) -> Json:
        plane = self.plane
        fuzzifier, steps = plane.fuzzifier, np.linspace(0, 1, 241)
        curves = [fuzzifier.curves(fuzzifier.scaled(steps, axis)).T for axis in range(2)]
        return {
            "axes": plane.training.input_names,
            "points": [
                (*rounded(point), int(label), held_out)
                for held_out, part in enumerate((plane.training, plane.held_out))
                for point, label in zip(part.inputs, part.classes, strict=True)
            ],
            "memberships": None
            if fuzzifier.kind == "none"
            else [list(map(rounded, axis)) for axis in curves],
        }

    def frame(self, network: Network) -> Json:
        """From -1 for the first class to 1 for the second."""
        lean = 2 * network.probabilities(self.memberships)[:, 1] - 1
        return packed(lean.reshape((SIDE, self.samples) * 2).mean(axis=(1, 3)))
