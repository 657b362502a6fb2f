"""A small build, with Pillow's own font in the place of every font file."""

import numpy as np
import pytest
from PIL import ImageFont

from efslp import InputError, read_plates
from efslp.plates.alphabet import LATIN_SHAPES
from efslp.plates.building import training as building
from efslp.plates.building.render import fonts
from efslp.plates.building.render.bands import render_band
from efslp.plates.building.render.glyphs import Glyphs
from efslp.plates.building.render.pictures import draw_plate


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    file = tmp_path_factory.mktemp("fonts") / "default.otf"
    file.write_bytes(ImageFont.load_default(20).font_bytes)
    return dict.fromkeys(fonts.NEEDED, file)


def test_a_seed_fixes_a_band(files):
    first, again, other = (render_band(np.random.default_rng(s), Glyphs(files)) for s in (1, 1, 2))
    assert np.array_equal(first.grey, again.grey)
    assert first.shapes == again.shapes != other.shapes


def test_a_short_build_already_reads(files):
    steps = []
    recipe = building.Recipe(8, 1.2, 1, 1.5, {("",): 8, LATIN_SHAPES: 2})
    somas = building.build("oriented", recipe, files, 0, lambda: steps.append(1))
    assert len(steps) == 8
    assert read_plates(np.array(draw_plate("KT-472-RA")), model=somas)[0].text == "KT472RA"


def test_missing_fonts_are_named(tmp_path):
    with pytest.raises(InputError, match="OSP-DIN"):
        fonts.find_fonts([tmp_path])
