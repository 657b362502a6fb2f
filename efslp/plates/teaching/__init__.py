"""Teach the reader a user's plates. `teacher` runs the steps: aligning, training, scoring."""

from efslp.plates.teaching.scoring import HELD_OUT, Accuracy, Marked, held_out_texts
from efslp.plates.teaching.teacher import Corrected, Taught, teach

__all__ = ["HELD_OUT", "Accuracy", "Corrected", "Marked", "Taught", "held_out_texts", "teach"]
