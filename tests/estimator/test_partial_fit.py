"""A stream must come near `fit`, or be refused."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from efslp import FuzzyPerceptron, InputError
from efslp.datasets.bundled import bundled
from efslp.datasets.fuzzify import Fuzzifier

CANCER = bundled("breast cancer")


def streamed(net, X, y, epochs=3):
    rng = np.random.default_rng(0)
    for _ in range(epochs):
        for rows in np.array_split(rng.permutation(len(y)), 10):
            net.partial_fit(X[rows], y[rows], classes=[0, 1])
    return net


def test_the_scales_follow_rows_that_come_in_order():
    X, net = np.arange(2000.0)[:, None], FuzzyPerceptron()
    y = (X[:, 0] > 1000).astype(int)
    for rows in np.split(np.arange(2000), [1, 2, *range(100, 2000, 100)]):
        net.partial_fit(X[rows], y[rows], classes=[0, 1])
    assert streamed(net, X, y, epochs=10).score(X, y) > 0.99


def test_a_save_after_the_first_row_changes_nothing():
    X, y = CANCER.inputs, CANCER.classes
    net = FuzzyPerceptron().partial_fit(X[:1], y[:1], classes=[0, 1])
    loaded = streamed(FuzzyPerceptron.load(net.to_bytes()), X, y)
    assert loaded.score(X, y) > 0.97
    assert_array_equal(loaded.network_.weights, streamed(net, X, y).network_.weights)


def test_first_rows_of_0_and_1_are_forgotten_if_few_and_refused_if_many():
    X, y = CANCER.inputs, CANCER.classes
    bits = (np.median(X, axis=0) < X).astype(float)
    few, many = (FuzzyPerceptron().partial_fit(bits[:n], y[:n], classes=[0, 1]) for n in (4, 500))
    assert streamed(few, X, y).score(X, y) > 0.97
    before = many.to_bytes()
    with pytest.raises(InputError, match="fuzzify='ramps'"):
        many.partial_fit(X, y)
    assert many.to_bytes() == before


def test_a_rate_in_the_options_is_used():
    nets = FuzzyPerceptron(options={"learning_rate": 0.01}), FuzzyPerceptron(learning_rate=0.01)
    by_option, by_argument = (streamed(net, CANCER.inputs, CANCER.classes, 1) for net in nets)
    assert by_option.history_[0]["learning_rate"] == 0.01
    assert_array_equal(by_option.network_.weights, by_argument.network_.weights)


def test_running_marks_keep_the_range_and_stay_near_the_quartiles():
    X = np.random.default_rng(0).normal(size=(3000, 1))
    running = Fuzzifier.fit(X[:7], "ramps")
    for start in range(7, 3000, 7):
        running = running.updated(X[start : start + 7], start)
    assert (running.low, running.high) == (X.min(), X.max())
    assert_allclose((running.marks >= X).mean(axis=0), [0, 0.25, 0.5, 0.75, 1], atol=0.08)
