import numpy as np
import pytest
from numpy.testing import assert_allclose

from efslp import InputError
from efslp.network.competition import BLOCK, compete, to_levels


def naive(patterns, classes, soma_class, w, bias, mean, eta, levels, closing, blend):
    errors = []
    for pattern, label in zip(patterns, classes, strict=True):
        m = pattern / levels - mean
        scores = bias + w @ m
        t = np.where(soma_class == label, scores, -np.inf).argmax()
        v = np.where(soma_class != label, scores, -np.inf).argmax()
        cuts = (pattern >= np.arange(1, (levels if closing else pattern.max()) + 1)[:, None]) - mean
        leads = (blend * m + (1 - blend) * cuts) @ (w[t] - w[v]) + bias[t] - bias[v]
        cut_errors = 1 - np.clip(leads / 10 + 0.5, 0, 1)
        g = eta * 10 / levels * cut_errors / (m @ m + 1)
        for soma, sign in (t, 1), (v, -1):
            w[soma] += sign * g @ cuts
            bias[soma] += sign * g.sum()
        errors.append(cut_errors.sum() / levels)
    return errors


@pytest.mark.parametrize("levels", [1, 8, 200])
@pytest.mark.parametrize(
    ("closing", "blend"), [(False, 0), (True, 0), (True, 0.3), (False, 1), (True, 1)]
)
def test_competition_matches_a_naive_reference(graded, levels, closing, blend):
    m, classes = graded(levels, patterns=2 * BLOCK + 9, inputs=21)
    patterns, soma_class, mean = to_levels(m, levels), np.array([0, 1, 1, 2, 0, 0]), m.mean(axis=0)
    w = np.random.default_rng(0).normal(0, 0.05, (6, 21)).astype(np.float32)
    bias, expected_w, expected_bias = np.zeros(6, np.float32), w.astype(float), np.zeros(6)
    expected = naive(
        patterns, classes, soma_class, expected_w, expected_bias, mean, 0.5, levels, closing, blend
    )
    errors, _ = compete(
        patterns, classes, soma_class, w, bias, mean, 0.5, levels, None, closing, blend
    )
    assert_allclose(errors, expected, atol=1e-4)
    assert_allclose(w, expected_w, atol=1e-4)
    assert_allclose(bias, expected_bias, atol=1e-4)


def test_levels_round_to_the_nearest():
    assert to_levels(np.array([[0, 0.06, 0.07, 0.5, 1]]), 8).tolist() == [[0, 0, 1, 4, 8]]


def test_a_class_without_a_soma_is_refused():
    somas = np.array([0, 1]), np.zeros((2, 3), np.float32), np.zeros(2, np.float32)
    with pytest.raises(InputError, match="each with a soma"):
        compete(np.ones((1, 3), np.uint8), np.array([2]), *somas, np.zeros(3), 0.5, 8)
