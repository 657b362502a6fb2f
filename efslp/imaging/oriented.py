"""Oriented edges: how strongly, and which way, the grey changes at each place of a band."""

import cv2
import numpy as np

BAND_HEIGHT = 36
CHARACTER_HEIGHT = 24
CHARACTER_TOP = (BAND_HEIGHT - CHARACTER_HEIGHT) // 2
PITCH = 16  # from one character's centre to the next

DIRECTIONS = 8
ROWS = 12
STRIDE = 2  # pixels of the band to a column of edges
WINDOW_COLUMNS = 12
WINDOW_SIZE = WINDOW_COLUMNS * ROWS * DIRECTIONS


def _row_pooling() -> np.ndarray:
    """Overlapping triangles, so that an edge passes smoothly from one row to the next."""
    step = BAND_HEIGHT / ROWS
    centres = (np.arange(ROWS) + 0.5) * step
    distances = np.abs(np.arange(BAND_HEIGHT) + 0.5 - centres[:, None])
    return (np.maximum(1 - distances / step, 0) / step).astype(np.float32)


_ROW_POOLING = _row_pooling()
_COLUMN_POOLING = np.array([[1, 3, 3, 1]], np.float32) / 8


def oriented_edges(band: np.ndarray) -> np.ndarray:
    """Turn a dark-on-light band into memberships of shape (columns, ROWS, DIRECTIONS).

    Direction d points d * 45 degrees clockwise from the right, toward the lighter side.
    Each membership is sqrt(edge / the edge energy nearby), so lighting and contrast drop out.
    """
    dx = cv2.Sobel(band, cv2.CV_32F, 1, 0, borderType=cv2.BORDER_REPLICATE)
    dy = cv2.Sobel(band, cv2.CV_32F, 0, 1, borderType=cv2.BORDER_REPLICATE)
    # A gradient is the sum of one along an axis and one along a diagonal.
    along_x, along_y = np.abs(dx), np.abs(dy)
    diagonal = np.minimum(along_x, along_y)
    rising = dx * dy < 0
    signed = np.stack(
        [
            np.copysign(along_x - diagonal, dx),
            np.copysign(diagonal * ~rising, dy) * np.float32(2**0.5),
            np.copysign(along_y - diagonal, dy),
            np.copysign(diagonal * rising, dy) * np.float32(2**0.5),
        ]
    )
    edges = _ROW_POOLING @ np.maximum(np.concatenate([signed, -signed]), 0)
    edges = cv2.filter2D(edges.reshape(DIRECTIONS * ROWS, -1), -1, _COLUMN_POOLING, anchor=(1, 0))
    edges = edges[:, ::STRIDE].reshape(DIRECTIONS, ROWS, -1)

    energy = edges[:, 2:-2].mean(axis=(0, 1))[None]
    nearby = cv2.GaussianBlur(energy, (0, 0), 4)
    # Bare ground stays faint beside the characters, and is not blown up into noise.
    around = cv2.GaussianBlur(energy, (0, 0), 16)
    edges = edges / (6 * nearby + 3 * around + 3)
    return np.ascontiguousarray(np.sqrt(np.minimum(edges, 1)).T)


def windows(edges: np.ndarray) -> np.ndarray:
    """A view of every run of WINDOW_COLUMNS columns, each flattened into one pattern."""
    runs = np.lib.stride_tricks.sliding_window_view(edges.reshape(-1), WINDOW_SIZE)
    return runs[:: ROWS * DIRECTIONS]


def window_centres(count: int) -> np.ndarray:
    """Where each window's middle lies in the band, in pixels from its left edge."""
    return (np.arange(count) + WINDOW_COLUMNS / 2) * STRIDE
