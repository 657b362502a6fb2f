"""Last resorts, for text that was not found as a chain of blobs, or not read as one."""

from dataclasses import replace

import cv2
import numpy as np

from efslp.plates.finding.chains import FLAT, SQUARE, Candidate, Level, find_chains

_MOST_STRIPES = 8
_MOST_SECOND_LOOKS = 5
_ZOOMED_HEIGHT = 40


def whole_picture(width: int, height: int) -> list[Candidate]:
    """If the picture is a crop: seven characters across its middle, dark or light."""
    if not 1.4 < width / height < 9 or height < 8:
        return []
    size = min(0.75 * height, 0.2 * width)
    blobs = np.array([((0.5 + i / 9) * width, height / 2, width / 10, size) for i in range(-3, 4)])
    return [Candidate(blobs, dark, 1) for dark in (True, False)]


def second_looks(chains: list[Candidate]) -> list[Candidate]:
    """The first few chains again, in case they were the plate's but were misjudged."""
    found = []
    for chain in chains[:_MOST_SECOND_LOOKS]:
        # The diagonals of 2s and 7s can pass for leaning strokes.
        found.append(replace(chain, may_lean=False))
        # Where characters run into their frame, only the gaps between them make a chain.
        found.append(replace(chain, dark=not chain.dark))
        # Blobs too close for characters may be their halves, as in a stencil.
        if len(chain.blobs) > 4 and np.median(np.diff(chain.blobs[:, 0])) < 0.45 * chain.middle[3]:
            found.append(replace(chain, blobs=chain.blobs[::2]))
    return found


def zoomed_in(picture: np.ndarray, levels: list[Level]) -> list[Candidate]:
    """Enlarge the stripes that are busiest with upright strokes, and look for chains again."""
    stripes = sorted((each for level in levels for each in _stripes(*level)), reverse=True)
    found = []
    for _, x, y, width, height in stripes[:_MOST_STRIPES]:
        left, top = max(round(x - height / 2), 0), max(round(y - height / 2), 0)
        part = picture[top : round(y + 1.5 * height), left : round(x + width + height / 2)]
        zoom = _ZOOMED_HEIGHT / height
        part = cv2.resize(part, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
        for chain in find_chains(part, 1 / zoom, [FLAT, SQUARE], faintest=2):
            found.append(
                Candidate(np.add(chain.blobs, (left, top, 0, 0)), chain.dark, chain.promise)
            )
    return found


def _stripes(grey: np.ndarray, scale: float) -> list[tuple[float, ...]]:
    """How busy each stripe is, then its box in the picture."""
    busy = cv2.blur(cv2.absdiff(grey, cv2.blur(grey, (7, 1))), (17, 3))
    bar = cv2.convertScaleAbs(cv2.blur(busy, (31, 31)), alpha=1.25, beta=1)
    mask = cv2.morphologyEx(cv2.compare(busy, bar, cv2.CMP_GT), cv2.MORPH_OPEN, np.ones((5, 9)))
    found = []
    for outline in cv2.findContoursLinkRuns(mask)[0]:
        x, y, width, height = box = cv2.boundingRect(outline)
        filled = cv2.contourArea(outline, oriented=True) / (width * height)
        if 8 <= height <= 22 and 2 < width / height < 8 and filled > 0.4:
            strength = filled * np.log1p(busy[y : y + height, x : x + width].mean())
            found.append((strength, *(scale * length for length in box)))
    return found
