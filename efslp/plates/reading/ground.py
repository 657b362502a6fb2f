"""The plate around a row that was read: where its ground ends, and what other ink is on it.

Greys are measured in contrasts: the ground is 0, the characters' ink 1, and glare below 0.
"""

from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np

from efslp.imaging.oriented import BAND_HEIGHT, CHARACTER_HEIGHT, PITCH
from efslp.plates.reading.lines import Line
from efslp.plates.reading.rows import BOTTOM, MIDDLE, TOP, Pyramid, ink_and_ground

ABOVE, BELOW = -1, 1
_MARGIN, _SIDE = (
    40,
    40,
)  # pixels of the band that are looked at: above and below it, and past its ends
_RIM_REACH = 26  # how far from the characters a plate's rim is looked for
_OFF_GROUND = 0.45  # a change of grey that ends the ground
_INK_DEPTH = 0.14  # below the mean of its neighbourhood
_WIDE_STEP = 1.55 * PITCH  # has space for a hidden character


class Ground:
    def __init__(self, pyramid: Pyramid, line: Line) -> None:
        self.pyramid, self.line = pyramid, line
        start, end = line.span
        self.left = start - _SIDE  # the row's x at the patch's left edge
        self.patch = pyramid.band(line.row, self.left, end + _SIDE, _MARGIN)
        ink, self.grey = ink_and_ground(self.patch[_MARGIN:, _SIDE:-_SIDE])
        self.contrast = self.grey - ink + 1

    def outward(self, side: int) -> np.ndarray:
        """The patch's lines of pixels, from the characters' edge outward."""
        return (
            self.patch[_MARGIN + TOP - 2 :: -1]
            if side == ABOVE
            else self.patch[_MARGIN + BOTTOM + 1 :]
        )

    def depths(self, greys: np.ndarray) -> np.ndarray:
        return (self.grey - greys.astype(np.float32)) / self.contrast

    @cached_property
    def _changes(self) -> dict[int, np.ndarray]:
        """For each side, how far the commonest grey of each line of pixels is from the ground's."""
        changes = {}
        for side in (ABOVE, BELOW):
            lines = np.sort(self.outward(side)[:, _SIDE:-_SIDE:2], axis=1, kind="stable")
            changes[side] = np.abs(self.depths(lines[:, lines.shape[1] * 2 // 3]))
        return changes

    def rim(self, side: int) -> float:
        """How clearly the ground ends above or below the characters, from 0 to 1."""
        return min(float(self._changes[side][:_RIM_REACH].max()), 1)

    def reaches(self, side: int, pixels: float) -> bool:
        """Whether the ground goes on unbroken so far above or below the characters."""
        return bool(self._changes[side][1 : max(round(pixels), 1)].max(initial=0) < _OFF_GROUND)

    @cached_property
    def ends(self) -> list[tuple[float, float, float]]:
        """Past each end: the pitches of ground, those of picture, and how clear the rim is."""
        band = self.patch[_MARGIN + TOP - 2 : _MARGIN + BOTTOM + 2 : 2]
        # A rim is as tall as the plate, so it changes nearly all of a column.
        changes = np.sort(np.abs(self.depths(band)), axis=0)[len(band) // 4]
        xs = self.left + np.arange(band.shape[1], dtype=float)
        shown = self.pyramid.shows(self.line.row, xs, np.full_like(xs, MIDDLE))
        found = []
        for outward in (slice(_SIDE, None, -1), slice(-_SIDE - 1, None)):
            picture = int(shown[outward].sum())
            ground = int(np.append(changes[outward] > _OFF_GROUND, True).argmax())
            found.append(
                (min(ground, picture) / PITCH, picture / PITCH, min(changes[outward].max(), 1))
            )
        return found

    def ink_at_the_ends(self) -> float:
        """How deep the ink is, with ground around it, where the picture ends near the text."""
        deepest = 0.0
        for (_, picture, _), edge, outward in zip(
            self.ends, (_SIDE, -_SIDE - 1), (-1, 1), strict=True
        ):
            if 0 < picture < 1.5:
                column = self.depths(
                    self.patch[_MARGIN:-_MARGIN, edge + outward * round(picture * PITCH)]
                )
                around = np.abs(column[[TOP - 3, BOTTOM + 2]]).max()
                deepest = max(deepest, min(float(column[TOP:BOTTOM].max()), 1) - float(around))
        return deepest

    def empty_cells(self) -> list[np.ndarray]:
        """The depths in each place where a character could stand and none was read."""
        xs = [choice.mark.x - self.left for choice in self.line.decoding.choices]
        cells = [((a + b) / 2, a, b) for a, b in pairwise(xs) if b - a > _WIDE_STEP]
        for (ground, _, _), x, outward in zip(self.ends, (xs[0], xs[-1]), (-1, 1), strict=True):
            if ground > 0.8:
                cells.append((x + outward * PITCH, x, x))
        text = self.patch[_MARGIN + TOP : _MARGIN + BOTTOM]

        def around(x: float, reach: int) -> np.ndarray:
            return text[:, round(x) - reach : round(x) + reach]

        found = []
        for (
            x,
            *neighbours,
        ) in cells:  # Light changes along a plate, so the neighbours set the ground.
            beside = np.sort([around(each, 7) for each in neighbours], axis=None, kind="stable")
            found.append(self.depths(around(x, 4)) - self.depths(beside[len(beside) * 3 // 4]))
        return found

    def blobs(self, side: int) -> np.ndarray:
        """The left, distance from the row, width and height of each blob on that side."""
        lines = np.ascontiguousarray(self.outward(side))
        darker = cv2.subtract(cv2.blur(lines, (21, 9)), lines)
        ink = (darker > _INK_DEPTH * self.contrast).view(np.uint8)
        boxes = cv2.connectedComponentsWithStats(ink)[2][1:, :4]
        left, distance, width, height = boxes.T
        is_inside = (left + width / 2 > _SIDE - PITCH / 2) & (
            left + width / 2 < lines.shape[1] - _SIDE + PITCH / 2
        )
        is_near = distance < 0.7 * CHARACTER_HEIGHT
        return np.add(
            boxes[is_inside & is_near & (width < 1.4 * height) & (width > 1)], (self.left, 0, 0, 0)
        )

    def picture_beyond(self, side: int) -> int:
        """How many pixels of the band the picture goes on above or below the characters."""
        ys = (TOP if side == ABOVE else BOTTOM) + side * np.arange(BAND_HEIGHT, dtype=float)
        return int(
            self.pyramid.shows(self.line.row, np.full_like(ys, np.mean(self.line.span)), ys).sum()
        )
