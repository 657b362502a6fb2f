import numpy as np
import pytest


@pytest.fixture
def graded():
    """Random memberships with some ties, zeros, ones, a 0/1 pattern and an empty one."""

    def make(seed, patterns=12, inputs=7, classes=3):
        rng = np.random.default_rng(seed)
        m = rng.random((patterns, inputs))
        m = np.where(rng.random(m.shape) < 0.4, rng.choice([0, 0.5, 1], m.shape), m)
        m[0], m[1] = 0, m[1] > 0.5
        return m.astype(np.float32), rng.permutation(patterns) % classes

    return make
