"""What a network on Train is asked to learn, and the runs and models made from it."""

from dataclasses import dataclass

import numpy as np

from efslp.datasets.dataset import Dataset
from efslp.datasets.fuzzify import Fuzzifier
from efslp.network.settings import Settings
from efslp.player.run import membership_names
from efslp.ui.player import Plane, Run
lazy from efslp.estimator import FuzzyPerceptron
lazy from efslp.network.trainer import Trainer


@dataclass(frozen=True, eq=False)
class Problem:
    training: Dataset
    held_out: Dataset
    fuzzifier: Fuzzifier

    def start(self, settings: Settings, title: str) -> Run:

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

    def model(self, run: Run) -> FuzzyPerceptron:
        """The trained network as an estimator, which takes inputs that are not yet fuzzified."""

        data, fuzzifier = self.training, self.fuzzifier
        net = FuzzyPerceptron.from_settings(run.trainer.settings, fuzzifier.kind, fuzzifier.sets)
        names = np.array(data.class_names)
        net.start(data.inputs, names[data.classes], classes=names)
        net.fuzzifier_ = fuzzifier  # spread over the whole square, not over these points
        return net.finish(run.trainer)
