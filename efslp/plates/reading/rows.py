"""A row of characters in a picture, and the straight band that it is warped into."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from efslp.imaging.oriented import BAND_HEIGHT, CHARACTER_HEIGHT, CHARACTER_TOP, PITCH

TOP, BOTTOM = CHARACTER_TOP, CHARACTER_TOP + CHARACTER_HEIGHT
MIDDLE = BAND_HEIGHT / 2
_SLANTS = np.linspace(-0.56, 0.56, 17)
_SWAY = 6
_PAST_THE_EDGE = 14  # so that a window can stand on the picture's very edge
_RIM_MARGIN = 20
_SHIFTS = _SWAY + np.outer(_SLANTS, np.arange(TOP + 1.5, BOTTOM - 1) - MIDDLE).round().astype(int)


@dataclass(frozen=True, eq=False)
class Row:
    """Coordinates are measured from the corner of the first pixel, not from its centre."""

    to_picture: np.ndarray  # the homography from the band to the picture
    length: float  # of the characters known so far, which start at x = 0
    dark: bool  # whether they are darker than their ground

    @classmethod
    def through(cls, corners: np.ndarray, length: float, dark: bool) -> Row:
        """The row whose text has these corners, clockwise from the top left."""
        straight = np.array([(0, TOP), (length, TOP), (length, BOTTOM), (0, BOTTOM)], np.float32)
        return cls(cv2.getPerspectiveTransform(straight, corners.astype(np.float32)), length, dark)

    def place(self, points: np.ndarray | list) -> np.ndarray:
        """Where points (x, y) of the band lie in the picture."""
        return cv2.perspectiveTransform(np.array([points], float), self.to_picture)[0]

    def box(self, left: float, right: float, margin: float = 0) -> np.ndarray:
        """The upright box (left, top, right, bottom) in the picture around a stretch of the row."""
        xs, ys = (left - margin, right + margin), (TOP - margin, BOTTOM + margin)
        corners = self.place([(x, y) for x in xs for y in ys])
        return np.concatenate([corners.min(axis=0), corners.max(axis=0)])

    @cached_property
    def height(self) -> float:
        """Of its characters, in the picture."""
        top, bottom = self.place([(self.length / 2, TOP), (self.length / 2, BOTTOM)])
        return float(np.hypot(*(bottom - top)))

    def slanted(self, slant: float) -> Row:
        shear = np.array([[1, slant, -slant * MIDDLE], [0, 1, 0], [0, 0, 1]])
        return replace(self, to_picture=self.to_picture @ shear)

    def scaled(self, across: float, down: float) -> Row:
        scaling = np.array([[across, 0, 0], [0, down, (1 - down) * MIDDLE], [0, 0, 1]])
        return Row(self.to_picture @ scaling, self.length / across, self.dark)

    def upside_down(self) -> Row:
        half_turn = np.array([[-1, 0, self.length], [0, -1, BAND_HEIGHT], [0, 0, 1]])
        return replace(self, to_picture=self.to_picture @ half_turn)


class Pyramid:
    """A grey picture at halving sizes, so that each row is sampled from one that suits it."""

    def __init__(self, grey: np.ndarray) -> None:
        self.height, self.width = grey.shape
        self.levels = [grey]
        while min(grey.shape) >= 44:
            even = grey[: len(grey) // 2 * 2, : grey.shape[1] // 2 * 2]
            grey = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self.levels.append(grey)

    def band(self, row: Row, left: float, right: float, margin: int = 0) -> np.ndarray:
        """Straighten the row from x = left to right, dark on light, with a margin in y."""
        level = int(np.clip(np.log2(row.height / 21), 0, len(self.levels) - 1))
        scale = 0.5**level
        from_centres = np.array([[1, 0, left + 0.5], [0, 1, 0.5 - margin], [0, 0, 1]])
        to_centres = np.array([[scale, 0, -0.5], [0, scale, -0.5], [0, 0, 1]])
        band = cv2.warpPerspective(
            self.levels[level],
            to_centres @ row.to_picture @ from_centres,
            (round(right - left), BAND_HEIGHT + 2 * margin),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return band if row.dark else 255 - band

    def reach(self, row: Row, pitches: float) -> tuple[float, float]:
        """How far to read: so many pitches past each end, but not far outside the picture."""
        xs = np.arange(-pitches * PITCH, row.length + pitches * PITCH, 2.0)
        inside = xs[self.shows(row, xs, np.full_like(xs, MIDDLE))]
        return inside.min(initial=0) - _PAST_THE_EDGE, inside.max(
            initial=row.length
        ) + _PAST_THE_EDGE

    def shows(self, row: Row, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """Which points of the row's band lie inside the picture."""
        points = row.place(np.column_stack([xs, ys]))
        return ((points >= 0) & (points <= (self.width, self.height))).all(axis=1)

    def upright(self, row: Row) -> Row:
        """Shear the row so that its vertical edges line up best."""
        band = self.band(row, -4, row.length + 4)
        edges = cv2.Sobel(band, cv2.CV_32F, 1, 0)[TOP + 1 : BOTTOM - 1]
        # Each line of pixels, moved aside as each slant would move it.
        moved = sliding_window_view(np.pad(edges, ((0, 0), (_SWAY, _SWAY))), edges.shape[1], axis=1)
        sharpness = (moved[np.arange(len(edges)), _SHIFTS].sum(axis=1) ** 2).sum(axis=1)
        return row.slanted(_SLANTS[np.argmax(sharpness * (1 - 0.15 * np.abs(_SLANTS)))])


def ink_and_ground(band: np.ndarray) -> tuple[float, float]:
    """The greys of a band's characters and of what lies between them."""
    greys = np.sort(band[TOP:BOTTOM:2], axis=None, kind="stable")
    return float(greys[len(greys) // 12]), float(greys[len(greys) * 4 // 5])


def has_rims(pyramid: Pyramid, row: Row) -> bool:
    """A quick look: does the row's ground end near it, above and below, as a plate's does?"""
    band = pyramid.band(row, 0, row.length, _RIM_MARGIN)
    ink, ground = ink_and_ground(band[_RIM_MARGIN:])
    medians = np.sort(band, axis=1, kind="stable")[:, band.shape[1] // 2]
    change = np.minimum(np.abs(medians - ground) / (ground - ink + 1), 1)
    return change[: _RIM_MARGIN + TOP - 1].max() + change[_RIM_MARGIN + BOTTOM + 1 :].max() > 0.9


def median(values: np.ndarray) -> float:
    """The upper median. For a handful of values, many times faster than NumPy's."""
    return float(np.sort(values)[len(values) // 2])
