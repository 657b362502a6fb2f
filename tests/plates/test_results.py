"""What `read_plates` takes, and how its results show."""

import pickle

import pytest
from PIL import Image

from efslp import FuzzyPerceptron, InputError, load_image, read_character, read_plates
from efslp.plates.reader import load_model, read_box
from efslp.plates.results import Plate
from efslp.plates.samples import SAMPLES
from efslp.plates.somas import shipped

CARS = SAMPLES / "two_cars.jpg"


def test_a_path_bytes_a_pil_image_and_an_array_read_alike():
    plates = read_plates(load_image(CARS))
    with Image.open(CARS) as opened:
        for source in (CARS, str(CARS), CARS.read_bytes(), opened):
            assert read_plates(source) == plates
    assert pickle.loads(pickle.dumps(plates)) == plates


def test_a_plate_shows_as_one_line_and_as_a_picture():
    plate = Plate("<b>", 0.5, (1, 2, 3, 4), (), "free", (), doubts=("covered",))
    assert repr(plate) == "Plate('<b>', confidence=0.50, box=(1, 2, 3, 4), doubts=('covered',))"
    assert "&lt;b&gt;" in plate._repr_html_()
    assert read_plates(CARS)._repr_html_().count("<img") == 2


def test_a_drawn_box_is_read_in_the_whole_picture_s_pixels():
    plate = read_box(CARS, (935, 335, 120, 40))
    assert plate.text == "BN736ZC"
    assert plate.box == pytest.approx(read_plates(CARS)[1].box, abs=4)
    assert read_box(CARS, (600, 20, 120, 40)) is None
    with pytest.raises(InputError, match="outside"):
        read_box(CARS, (5000, 0, 100, 40))


@pytest.mark.parametrize("read", [read_plates, read_character])
@pytest.mark.parametrize("model", ["mine.safetensors", object(), FuzzyPerceptron()])
def test_any_other_model_is_refused(read, model):
    with pytest.raises(InputError):
        read(CARS, model=model)


def test_either_kind_of_model_file_opens(tmp_path):
    FuzzyPerceptron(max_epochs=1).fit([[0], [1]], [0, 1]).save(tmp_path / "net")
    assert isinstance(load_model(tmp_path / "net"), FuzzyPerceptron)
    assert load_model(shipped("contour").to_bytes()).method == "contour"
    with pytest.raises(InputError, match="not an efslp model"):
        load_model(b"nothing")
