"""Making many examples from a user's few plates."""

import numpy as np
import pytest

from efslp.plates.teaching import augmenting


def test_a_rare_shape_comes_up_as_often_as_a_common_one_and_no_blank_does():
    shapes = np.array([0] * 50 + [3] * 99 + [5])
    drawn = shapes[augmenting.evenly(np.random.default_rng(0), shapes, 4000)]
    assert np.bincount(drawn) / 4000 == pytest.approx([0, 0, 0, 0.5, 0, 0.5], abs=0.03)


def test_a_window_keeps_its_middle_and_takes_each_end_from_another():
    patterns = np.repeat(np.arange(200, dtype=np.uint8)[:, None], 12 * 96, axis=1)
    columns = augmenting.with_other_neighbours(np.random.default_rng(0), patterns)[:, ::96]
    assert (columns[:, 3:9] == patterns[:, :6]).all()
    for end in (columns[:, :3], columns[:, 9:]):
        assert (np.sort(end, axis=0) == patterns[:, :3]).all()
        assert (end != patterns[:, :3]).mean() > 0.9


def test_a_typeface_s_shift_compares_like_shapes_and_counts_each_once():
    own, own_shapes = np.array([[9, 9], [6, 0], [8, 0], [5, 1]], np.uint8), np.array([0, 1, 1, 2])
    ordinary, shapes = np.array([[0, 0], [3, 4], [3, 3], [15, 1]], np.uint8), np.arange(4)
    shift = augmenting.typeface_shift(own, own_shapes, ordinary, shapes)
    assert shift.tolist() == [3, -3]  # the mean of (4, -4) and (2, -2)
    assert augmenting.restyled(ordinary[2:], shift).tolist() == [[6, 0], [16, 0]]
    assert augmenting.typeface_shift(own, own_shapes + 10, ordinary, shapes) == 0
