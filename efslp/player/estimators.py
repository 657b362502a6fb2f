"""A run for a `FuzzyPerceptron`."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike

from efslp.datasets.dataset import Dataset
from efslp.errors import InputError
from efslp.player.run import Plane, Run, membership_names
lazy from efslp.estimator import FuzzyPerceptron
lazy from efslp.network.network import Network

MOST_POINTS = 2000  # on a decision surface


def start_run(
    net: FuzzyPerceptron,
    X: ArrayLike,
    y: ArrayLike,
    held_out: tuple[ArrayLike, ArrayLike] | None = None,
    initial: Network | None = None,
    input_names: Sequence[str] = (),
    image_shape: tuple[int, int] | None = None,
) -> Run:
    """Start fitting `net`. When the run has ended, `net.finish(run.trainer)` completes the fit."""
    trainer = net.start(X, y, initial=initial)
    test = None
    if held_out is not None and len(labels := np.asarray(held_out[1])):
        memberships = net.memberships(held_out[0])
        if labels.shape != (len(memberships),):
            raise InputError("the held-out patterns need one label each")
        # A class that training never saw is numbered -1, so that every answer to it is wrong.
        numbers = {label: i for i, label in enumerate(net.classes_)}
        test = memberships, np.array([numbers.get(label, -1) for label in labels])

    plane = None
    if net.n_features_in_ == len(net.classes_) == 2:
        axes = tuple(map(str, input_names)) or ("x1", "x2")
        training = Dataset(np.asarray(X, float), trainer.classes, (), axes)
        points, classes = (held_out[0], test[1]) if held_out and test else ((), np.empty(0, int))
        tested = Dataset(np.asarray(points, float).reshape(-1, 2), classes, ())
        if _fit_a_surface(np.vstack([training.inputs, tested.inputs])):
            plane = Plane(training, tested, net.fuzzifier_)
    names = membership_names(input_names, net.fuzzifier_)
    return Run(trainer, list(net.classes_), test, names, image_shape, plane)


def _fit_a_surface(points: ndarray) -> bool:
    return len(points) <= MOST_POINTS and points.min() >= 0 and points.max() <= 1
