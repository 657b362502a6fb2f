"""Teach the reader a user's plates. `teacher` runs the steps: aligning, training, scoring."""

from efslp.plates.teaching.scoring import HELD_OUT, Accuracy, Compared, held_out_texts
from efslp.plates.teaching.teacher import Corrected, Taught, Teaching, teach

__all__ = [
    "HELD_OUT",
    "Accuracy",
    "Compared",
    "Corrected",
    "Taught",
    "Teaching",
    "held_out_texts",
    "teach",
]
