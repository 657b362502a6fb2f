"""What a network on Train is asked to learn, and the runs and models made from it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from efslp.datasets.dataset import Dataset
from efslp.datasets.fuzzify import Fuzzifier
from efslp.network.settings import Settings
from efslp.ui.player import Plane, Run
from efslp.ui.player.run import membership_names

if TYPE_CHECKING:
    from efslp.estimator import FuzzyPerceptron


@dataclass(frozen=True, eq=False)
class Problem:
    training: Dataset
    held_out: Dataset
    fuzzifier: Fuzzifier

    def start(self, settings: Settings, title: str) -> Run:
        from efslp.network.trainer import Trainer  # Numba loads when the page is already up.

        data, fuzzify = self.training, self.fuzzifier
        trainer = Trainer(fuzzify(data.inputs), data.classes, settings, len(data.class_names))
        return Run(
            trainer,
            data.class_names,
            held_out=(fuzzify(self.held_out.inputs), self.held_out.classes),
            input_names=membership_names(data.input_names, fuzzify),
            image_shape=data.image_shape,
            plane=Plane(data, self.held_out, fuzzify) if data.inputs.shape[1] == 2 else None,
            title=title,
        )

    def model(self, run: Run) -> "FuzzyPerceptron":
        """The trained network as an estimator, which takes inputs that are not yet fuzzified."""
        from efslp.estimator import FuzzyPerceptron

        data, fuzzifier = self.training, self.fuzzifier
        net = FuzzyPerceptron.from_settings(run.trainer.settings, fuzzifier.kind, fuzzifier.sets)
        names = np.array(data.class_names)
        net.start(data.inputs, names[data.classes], classes=names)
        net.fuzzifier_ = fuzzifier  # spread over the whole square, not over these points
        return net.finish(run.trainer)
