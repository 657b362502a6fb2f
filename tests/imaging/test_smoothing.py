from collections import Counter

import numpy as np
import pytest

from efslp import InputError, contour, most_frequent
from efslp.imaging.smoothing import reduce_levels


def each_window(levels, size, rule):
    reach = size // 2
    result = np.zeros(levels.shape, np.uint8)
    for (y, x), own in np.ndenumerate(levels):
        window = levels[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
        result[y, x] = rule(own, Counter(window.ravel().tolist()))
    return result


def commonest(own, counts):
    return max(counts, key=lambda level: (counts[level], level == own, -level))


def random_levels(seed):
    rng = np.random.default_rng(seed)
    palette = rng.choice(256, rng.choice([1, 2, 3, 16, 256]), replace=False).astype(np.uint8)
    return rng.choice(palette, rng.choice([1, 2, 7, 19], 2), p=rng.dirichlet([0.5] * len(palette)))


def test_smoothing_by_hand():
    levels = np.array([[0, 0, 9, 9], [0, 5, 9, 9], [0, 0, 0, 9]], np.uint8)
    assert most_frequent(levels).tolist() == [[0, 0, 9, 9], [0, 0, 9, 9], [0, 0, 9, 9]]


def test_contour_by_hand():
    levels = np.zeros((4, 5), np.uint8)
    levels[0, 1] = 7
    assert contour(levels).tolist() == [[1, 1, 1, 0, 0]] * 2 + [[0] * 5] * 2


@pytest.mark.parametrize("size", [1, 3, 5, 9, 11, 13, 99])
def test_smoothing_equals_the_naive_way(size):
    for seed in range(30):
        levels = random_levels(seed)
        np.testing.assert_array_equal(
            most_frequent(levels, size), each_window(levels, size, commonest), strict=True
        )


def test_contour_equals_the_naive_way():
    for seed in range(60):
        levels = random_levels(seed)
        expected = each_window(levels, 3, lambda _, counts: len(counts) > 1)
        np.testing.assert_array_equal(contour(levels), expected, strict=True)


@pytest.mark.parametrize("step", [most_frequent, contour])
def test_a_read_only_view_gives_what_its_copy_gives(step):
    view = np.random.default_rng(0).integers(0, 3, (20, 30), np.uint8).T[::-2]
    view.flags.writeable = False
    np.testing.assert_array_equal(step(view), step(view.copy()))


@pytest.mark.parametrize("step", [most_frequent, contour])
@pytest.mark.parametrize(
    "levels", [np.zeros((3, 3)), np.zeros((3, 3, 3), np.uint8), np.zeros((0, 3), np.uint8), [[1]]]
)
def test_other_arrays_are_refused(step, levels):
    with pytest.raises(InputError, match="Levels must"):
        step(levels)


@pytest.mark.parametrize("size", [0, 2, -3, 101, 3.0, None])
def test_other_windows_are_refused(size):
    with pytest.raises(InputError, match="odd number"):
        most_frequent(np.zeros((3, 3), np.uint8), size)


def test_half_of_the_levels_lie_on_each_side_of_the_threshold():
    grey = np.array([[10, 10, 20, 20, 200, 200, 250, 250]], np.uint8)
    assert reduce_levels(grey, 2).tolist() == [[0, 0, 0, 0, 1, 1, 1, 1]]
    assert reduce_levels(grey, 4).tolist() == [[0, 0, 1, 1, 3, 3, 3, 3]]
