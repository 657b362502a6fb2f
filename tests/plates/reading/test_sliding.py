"""Sliding the somas along a band, against scoring every window."""

import numpy as np
import pytest

from efslp import read_plates
from efslp.imaging.oriented import oriented_edges, windows
from efslp.plates.building.render.pictures import draw_plate
from efslp.plates.reading.sliding import slide
from efslp.plates.somas import shipped


@pytest.mark.parametrize("end", [24, 26, 28, 61, 63, 65, 67, None])
@pytest.mark.parametrize("start", [0, 2])
def test_skipping_blank_windows_loses_no_character(start, end):
    (plate,) = read_plates(np.array(draw_plate("KT-412-RW")))
    band, somas = plate.rows[0].band[:, start:][:, :end], shipped("oriented")
    every = somas.probabilities(windows(oriented_edges(band)))
    assert slide(band, somas)[2] == pytest.approx(every, abs=0.05)
