"""How the learning rate and the momentum change during a run."""

import numpy as np

HIGHEST_DYNAMIC_RATE, HIGHEST_DYNAMIC_MOMENTUM = 1.0, 0.9


def annealed[Progress: (float, np.ndarray)](rate: float, progress: Progress) -> Progress:
    """Ours: the rate falls to 0 as `progress` goes from 0 to 1."""
    return rate * (1 - progress) ** 2


def raised(value: float, mean_squared_error: float, highest: float) -> float:
    """The paper's dynamic rates: eta or alpha rises by its soma's error. The ceiling is ours."""
    return max(value, min(value + mean_squared_error, highest))
