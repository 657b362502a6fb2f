import numpy as np
import pytest
from numpy.testing import assert_allclose

from efslp import InputError
from efslp.datasets.bundled import bundled
from efslp.datasets.fuzzify import Fuzzifier
from efslp.datasets.logic import parity, truth_table
from efslp.datasets.points import SHAPES, points


def test_logic_tables():
    data = parity(5)
    assert len(np.unique(data.inputs, axis=0)) == 32
    assert (data.classes == data.inputs.sum(axis=1) % 2).all()
    idle = truth_table([0, 0, 1, 1, 1, 1, 0, 0])
    assert (idle.classes == (idle.inputs[:, 0] != idle.inputs[:, 1])).all()
    for bad in [0, 1, 1], [0, 2], []:
        with pytest.raises(InputError):
            truth_table(bad)


@pytest.mark.parametrize("shape", SHAPES)
def test_points_are_seeded_and_stay_in_the_square(shape):
    first, again, other = (points(shape, noise=0.2, seed=seed).inputs for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()
    assert first.min() >= 0 and first.max() <= 1


def test_a_split_shares_out_each_class():
    data = bundled("wine")
    train, test = data.split(0.25)
    assert np.bincount(test.classes).tolist() == [15, 18, 12]
    assert len(np.unique(np.vstack([train.inputs, test.inputs]), axis=0)) == len(data.inputs)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("minmax", [[0.3, 1], [1, 0]]),
        ("ramps", [[1, 0.2, 0, 0, 1], [1, 1, 1, 1, 0]]),
        ("triangles", [[0, 0.8, 0.2, 0, 0, 1], [0, 0, 0, 0, 1, 0]]),
    ],
)
def test_memberships_by_hand(kind, expected):
    fuzzify = Fuzzifier.fit(np.array([[10, -1], [15, -1], [20, 1]]), kind)
    assert_allclose(fuzzify(np.array([[13, 1], [99, -1]])), expected, atol=1e-6)


def test_ramps_end_at_the_quartiles_of_the_distinct_values():
    column = np.array([[0], [0], [0], [1], [2], [4], [1000]])
    fuzzify = Fuzzifier.fit(column, "ramps")
    assert fuzzify(np.array([[1], [3]])).tolist() == [[1, 0, 0, 0], [1, 1, 0.5, 0]]


def test_a_grid_multiplies_the_two_axes():
    fuzzify = Fuzzifier.fit(np.array([[0, 0], [1, 1]]), "grid", 2)
    assert_allclose(fuzzify(np.array([[0.25, 0.5]])), [[0.375, 0.375, 0.125, 0.125]])


def test_constant_and_huge_columns_stay_finite():
    inputs = np.array([[7, -1e308], [7, 1e308]])
    assert Fuzzifier.fit(inputs, "minmax")(inputs).tolist() == [[0, 0], [0, 1]]
