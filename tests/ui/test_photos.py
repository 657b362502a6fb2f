"""The arrays that the Smoothing page shows."""

import numpy as np

from efslp import load_image, read_plates
from efslp.plates.samples import SAMPLES
from efslp.ui.plates.steps import as_ink, character_greys, smoothing_panels


def test_the_page_shows_the_patterns_that_the_reader_used():
    row = read_plates(load_image(SAMPLES / "us_crop.jpg"), "contour")[0].rows[0]
    shown = [smoothing_panels(grey, 2, 3)["4. Contour"].ravel() for grey in character_greys(row)]
    assert len(shown) >= 5
    assert np.array_equal(shown, as_ink(row.patterns))
