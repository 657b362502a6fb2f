"""Arrays as JSON, no more exact than a picture needs."""

import base64
from typing import Any

import numpy as np
from numpy import ndarray

Json = dict[str, Any]


def rounded(values: ndarray) -> list[float]:
    return [float(f"{value:.4g}") for value in values.ravel().tolist()]


def packed(array: ndarray) -> Json:
    """Small arrays go as numbers, large ones as a byte a value."""
    if array.size <= 128:
        return {"shape": array.shape, "numbers": rounded(array)}
    scale = float(abs(array).max()) / 127 or 1.0
    levels = np.rint(array / scale).astype(np.int8).tobytes()
    return {"shape": array.shape, "scale": scale, "bytes": base64.b64encode(levels).decode()}
