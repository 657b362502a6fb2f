"""Arrays as JSON, no more exact than a picture needs."""

import base64
from typing import Any

import numpy as np
from numpy import ndarray

Json = dict[str, Any]


def rounded(values: ndarray) -> list[float]:
    return [float(f"{value:.4g}") for value in values.ravel().tolist()]


def packed(array: ndarray) -> Json:
    """Small arrays go as numbers. Large ones take a byte a value, or a bit if all are 0 or 1."""
    if array.size <= 128:
        return {"shape": array.shape, "numbers": rounded(array)}
    if is_crisp(array):
        return {"shape": array.shape, "bits": as_text(np.packbits(array == 1).tobytes())}
    largest = float(abs(array).max())
    scale = 1 if array.dtype.kind == "i" and largest <= 127 else largest / 127
    levels = np.rint(array / scale).astype(np.int8)
    return {"shape": array.shape, "scale": scale, "bytes": as_text(levels.tobytes())}


def is_crisp(array: ndarray) -> bool:
    return bool(((array == 0) | (array == 1)).all())


def as_text(data: bytes) -> str:
    return base64.b64encode(data).decode()
