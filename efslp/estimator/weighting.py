"""`sample_weight`: a row is repeated as often as it weighs, which serves every rule alike."""

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike

from efslp.errors import InputError

MOST_REPEATS = 8  # on average


def repeated_rows(
    inputs: ndarray, labels: ndarray, sample_weight: ArrayLike | None
) -> tuple[ndarray, ndarray]:
    """Small whole weights are taken as they are. Others are scaled to MOST_REPEATS, and rounded."""
    if sample_weight is None:
        return inputs, labels
    try:
        weights = np.asarray(sample_weight, float)
    except (TypeError, ValueError) as error:
        raise InputError("sample_weight must hold numbers") from error
    if weights.shape != labels.shape or not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError("sample_weight must hold one number for each row, and none below 0")
    if not weights.any():
        raise InputError("sample_weight must hold at least one weight that is not zero")
    if (weights % 1).any() or weights.mean() > MOST_REPEATS:
        weights = weights / weights.mean() * MOST_REPEATS
    # Rounded class by class as a running total, so that a class of light rows keeps its share.
    by_class = np.argsort(labels, kind="stable")
    repeats = np.empty(len(weights), int)
    repeats[by_class] = np.diff(np.cumsum(weights[by_class]).round(), prepend=0)
    return inputs.repeat(repeats, axis=0), labels.repeat(repeats)
