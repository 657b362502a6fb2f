"""What twenty corrected plates gain on a new typeface, and cost on ordinary plates.

    python -m benchmarks.teaching [FOLDER]

FOLDER has a labels.csv, whose crops stand for the ordinary plates. They are never trained on.
"""

import sys
import time

import cv2
import numpy as np

from efslp import load_image, read_plates
from efslp.plates.building.render.strokes import StrokeFace
from efslp.plates.somas import Somas
from efslp.plates.teaching import Accuracy, Compared, Corrected, teach
from efslp.plates.teaching.practice import dotted, practice_plates
from efslp.tables.labels import read_labels


def stencil(character: str, height: int) -> np.ndarray:
    ink = StrokeFace(0.6, 0.2, 0.6).draw(character, height).copy()
    middle, half = ink.shape[1] // 2, height // 26
    ink[:, middle - half : middle + half + 1] *= character in "1I"
    return ink


def outline(character: str, height: int) -> np.ndarray:
    ink = np.pad(StrokeFace(0.66, 0.21).draw(character, height), 1)
    return (ink - cv2.erode(ink, np.ones((height // 11 | 1,) * 2, np.uint8)))[1:-1, 1:-1]


def right(plates: list[tuple[np.ndarray, str]], model: Somas | None) -> str:
    score = Accuracy.of([Compared.of(text, read_plates(im, model=model)) for im, text in plates])
    return f"{score.right} of {score.plates}"


if __name__ == "__main__":
    labels = [label for folder in sys.argv[1:] for label in read_labels(folder)]
    ordinary = [(load_image(label.path), label.text) for label in labels if label.kind == "crop"]
    print("ordinary, shipped:", right(ordinary, None))
    for pen in (dotted, stencil, outline):
        twenty, new = practice_plates(20, 10, pen), practice_plates(100, 11, pen)
        print(f"{pen.__name__}, shipped:", right(new, None))
        for from_scratch in (False, True):
            start = time.process_time()
            model = teach([Corrected(*plate) for plate in twenty], from_scratch, held_out=0).model
            how = "from scratch" if from_scratch else "onward"
            print(f"  {how} ({time.process_time() - start:.1f} s):", right(new, model), flush=True)
            if not from_scratch:
                print("  ordinary, onward:", right(ordinary, model))
