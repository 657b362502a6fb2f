"""How well networks trained on the rendered digits read real ones.

python -m benchmarks.own_network ../shared/plates
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import typer

from efslp import FuzzyPerceptron, load_image
from efslp.datasets.plate_digits import load_plate_digits
from efslp.plates.paper.answers import classify
from efslp.plates.paper.cutting import CutPlate, cut_character, cut_plates
from efslp.tables.labels import read_labels

NETWORKS = {"paper": {"rule": "paper"}, "competing": {"somas_per_class": 4}}
_SEEDS = range(5)

type Case = tuple[np.ndarray, str]  # contours, and the digits that the last of them show


def trained(name: str, seed: int = 0) -> FuzzyPerceptron:
    """As `efslp train digits` trains it with `--save`."""
    net = FuzzyPerceptron(random_state=seed).set_params(**NETWORKS[name])
    return net.fit(*load_plate_digits())


def single_digits(folder: Path) -> list[Case]:
    labels = [each for each in read_labels(folder) if each.kind == "glyph" and each.text.isdigit()]
    cuts = [cut_character(load_image(label.path)) for label in labels]
    return [(_contours(cut), label.text) for cut, label in zip(cuts, labels, strict=True)]


def last_four_digits(folder: Path) -> list[Case]:
    """Of the Korean crops."""
    labels = [each for each in read_labels(folder) if each.kind == "crop" and "kr" in each.region]
    cuts = [next(iter(cut_plates(load_image(label.path))), None) for label in labels]
    return [(_contours(cut), label.text[-4:]) for cut, label in zip(cuts, labels, strict=True)]


def share_right(net: FuzzyPerceptron, cases: Sequence[Case]) -> float:
    texts = ("".join(answer.text for answer in classify(net, contours)) for contours, _ in cases)
    return sum(text.endswith(case[1]) for text, case in zip(texts, cases, strict=True)) / len(cases)


def _contours(cut: CutPlate | None) -> np.ndarray:
    return cut.contours if cut else np.zeros((0, 1024))


def main(folder: Path) -> None:
    tests = {"single digits": single_digits(folder), "last four digits": last_four_digits(folder)}
    for name in NETWORKS:
        nets = [trained(name, seed) for seed in _SEEDS]
        print(f"{name}, a seed each:", *(f"{net.stop_reason_} at {net.n_epochs_};" for net in nets))
        for test, cases in tests.items():
            print(f"  {len(cases)} {test}:", *(f"{share_right(net, cases):.1%}" for net in nets))


if __name__ == "__main__":
    typer.run(main)
