"""Ten somas that the paper's rule trains on the rendered digits, for those who have no network."""

from functools import cache

from efslp.datasets.plate_digits import load_plate_digits
from efslp.estimator import FuzzyPerceptron


@cache
def ready_network() -> FuzzyPerceptron:
    """A tenth of the paper's rate reads as well, and fewer outputs are clipped to 0 or 1."""
    return FuzzyPerceptron("paper", learning_rate=0.05).fit(*load_plate_digits())
