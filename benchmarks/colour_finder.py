"""How often `find_by_colour` boxes a real crop that is set over the plate of a real photo.

python -m benchmarks.colour_finder ../shared/plates
"""

import io
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import typer
from PIL import Image

from efslp import load_image
from efslp.plates.paper.finder import find_by_colour
from efslp.plates.results import Box
from efslp.tables.labels import Label, read_labels

LEAST_OVERLAP = 0.4
_REGIONS = {"green": "kr-green", "blue": "cn"}
_MONOCHROME = 25  # a crop whose median saturation is lower has no colour to be found by
_FOLIAGE_SHARE = 0.03


@dataclass(frozen=True)
class Composite:
    image: np.ndarray
    box: Box
    has_foliage: bool


def composites(folder: Path, colour: str, every: int = 1) -> Iterator[Composite]:
    """Each scene with a crop over its plate, as wide as that plate, saved as a JPEG."""
    labels = read_labels(folder)
    scenes = [label for label in labels if label.kind == "scene"][::every]
    of_region = (each for each in labels if (each.kind, each.region) == ("crop", _REGIONS[colour]))
    crops = filter(_is_in_colour, (load_image(label.path) for label in of_region))
    return map(_composite, scenes, itertools.cycle(crops))


def is_boxed(composite: Composite, colour: str) -> bool:
    """Only the first box counts."""
    boxes = find_by_colour(composite.image, colour)
    return bool(boxes) and overlap(boxes[0], composite.box) >= LEAST_OVERLAP


def overlap(a: Box, b: Box) -> float:
    """The area that two boxes share, over the area that they cover."""
    sides = [min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i]) for i in (0, 1)]
    shared = max(sides[0], 0) * max(sides[1], 0)
    return shared / (a[2] * a[3] + b[2] * b[3] - shared)


def _is_in_colour(crop: np.ndarray) -> bool:
    hsv = cv2.cvtColor(crop, cv2.COLOR_RGB2HSV).reshape(-1, 3)
    return bool(np.median(hsv[hsv[:, 2] <= np.median(hsv[:, 2]), 1]) >= _MONOCHROME)


def _composite(scene: Label, crop: np.ndarray) -> Composite:
    assert scene.box
    photo, (x, y, width, height) = load_image(scene.path), scene.box
    hsv = cv2.cvtColor(photo, cv2.COLOR_RGB2HSV)
    foliage = cv2.inRange(hsv, np.array((28, 50, 25)), np.array((85, 255, 255))).mean() / 255
    tall = round(width * len(crop) / crop.shape[1])
    top = int(np.clip(y + (height - tall) // 2, 0, len(photo) - tall))
    picture, file = Image.fromarray(photo), io.BytesIO()
    picture.paste(Image.fromarray(crop).resize((width, tall)), (x, top))
    picture.save(file, "JPEG", quality=85)
    return Composite(load_image(file.getvalue()), (x, top, width, tall), foliage > _FOLIAGE_SHARE)


def main(folder: Path) -> None:
    for colour in _REGIONS:
        results = [
            (is_boxed(each, colour), each.has_foliage) for each in composites(folder, colour)
        ]
        boxed, has_foliage = np.array(results).T
        print(
            f"{colour}: {boxed.sum()} of {len(boxed)} boxed; "
            f"with foliage in view, {boxed[has_foliage].sum()} of {has_foliage.sum()}"
        )


if __name__ == "__main__":
    typer.run(main)
