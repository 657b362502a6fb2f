"""What Train's choices ask a network to learn, and the runs and models made from that."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from efslp.datasets import logic
from efslp.datasets.dataset import Dataset
from efslp.datasets.fuzzify import Fuzzifier
from efslp.datasets.plate_digits import plate_digits
from efslp.datasets.points import points
from efslp.network.settings import Settings
from efslp.player.lessons.choices import DIGITS, SHAPES, Choices, racers
from efslp.player.lessons.points import as_dataset
from efslp.player.run import Plane, Run, membership_names
from efslp.player.wording import titles
lazy from efslp.estimator import FuzzyPerceptron
lazy from efslp.network.trainer import Trainer
lazy from efslp.plates.paper.cutting import CutPlate

_UNIT_SQUARE = np.array([[0.0, 0.0], [0.5, 0.5], [1.0, 1.0]])


@dataclass(frozen=True, eq=False)
class Problem:
    training: Dataset
    held_out: Dataset
    fuzzifier: Fuzzifier

    def start(self, settings: Settings, title: str = "", plate: CutPlate | None = None) -> Run:
        data, fuzzify = self.training, self.fuzzifier
        trainer = Trainer(fuzzify(data.inputs), data.classes, settings, len(data.class_names))
        return Run(
            trainer,
            data.class_names,
            held_out=(fuzzify(self.held_out.inputs), self.held_out.classes),
            input_names=membership_names(data.input_names, fuzzify),
            image_shape=data.image_shape,
            plane=Plane(data, self.held_out, fuzzify) if data.inputs.shape[1] == 2 else None,
            plate=plate,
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


def start_runs(choices: Choices, plate: CutPlate | None = None) -> list[Run]:
    problem, settings = problem_of(choices), racers(choices)
    return [problem.start(*each, plate) for each in zip(settings, titles(settings), strict=True)]


def problem_of(choices: Choices) -> Problem:
    name, data = choices["data"], _dataset(choices)
    share = choices["held_out"] / 100 if name in (DIGITS, *SHAPES) else 0
    if name in (*SHAPES, "Your points"):
        fuzzifier = Fuzzifier.fit(_UNIT_SQUARE, choices["fuzzy"], choices["sets"])
    else:
        fuzzifier = Fuzzifier.fit(data.inputs, "none")
    return Problem(*data.split(share, choices["seed"]), fuzzifier)


def table_rows(n_inputs: int) -> list[str]:
    return ["".join(bits) for bits in product("01", repeat=n_inputs)]


def _dataset(choices: Choices) -> Dataset:
    match choices["data"]:
        case "XOR":
            return logic.xor()
        case "Parity":
            return logic.parity(choices["bits"])
        case "Truth table":
            ones = choices[f"ones{choices['inputs']}"]
            return logic.truth_table([int(row in ones) for row in table_rows(choices["inputs"])])
        case "Your points":
            return as_dataset(choices["points"])
        case shape if shape in SHAPES:
            return points(SHAPES[shape], noise=choices["noise"], seed=choices["seed"])
        case _:
            return plate_digits()
