from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from benchmarks.own_network import last_four_digits, share_right, single_digits, trained
from efslp import FuzzyPerceptron, InputError, drawings, load_image, read_character, read_plates
from efslp.cli import app
from efslp.datasets.plate_digits import load_plate_digits
from efslp.imaging.contours import contour_steps
from efslp.plates.building.render.pictures import draw_plate
from efslp.plates.building.render.strokes import StrokeFace
from efslp.plates.paper.answers import classify
from efslp.plates.paper.cutting import SAMPLE, cut_plates
from efslp.plates.paper.isolating import isolate

REAL_PLATES = Path(__file__).parents[4] / "shared" / "plates"
needs_real_plates = pytest.mark.skipif(not REAL_PLATES.exists(), reason="../shared is absent")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("digits") / "digits.safetensors"
    result = CliRunner().invoke(app, ["train", "digits", "--rule", "paper", "--save", str(path)])
    assert "Converged" in result.stdout
    return path


@pytest.fixture(scope="module")
def net(saved):
    return FuzzyPerceptron.load(saved)


def picture_of(digit, height=60):
    return 255 - np.pad(StrokeFace().draw(digit, height), height // 6)


def test_the_command_reads_the_sample_with_the_network_that_it_trained(saved):
    result = CliRunner().invoke(app, ["read", str(SAMPLE), "--model", str(saved)])
    assert "3108" in result.stdout


def test_only_the_network_says_what_a_digit_is():
    contours, digits = load_plate_digits()
    one_too_high = FuzzyPerceptron("paper").fit(contours, (digits + 1) % 10)
    assert read_plates(draw_plate("2468 3579"), model=one_too_high)[0].text == "35794680"
    assert read_character(picture_of("4"), model=one_too_high).text == "5"


def test_a_plate_of_another_colour_falls_back_on_our_finder(net):
    korean_car = SAMPLE.with_name("korean_car.jpg")
    found = [read_plates(photo, model=net)[0] for photo in (SAMPLE, korean_car)]
    assert [(each.text[-4:], each.colour) for each in found] == [("3108", "green"), ("9254", None)]


def test_letters_never_pass_for_sure_digits(net):
    (plate,) = read_plates(draw_plate("B 8254"), model=net)
    assert plate.text[1:] == "8254" and plate.doubtful and plate.doubts


@pytest.mark.parametrize("height", [18, 60, 900])
def test_a_digit_is_read_dark_or_light(net, height):
    for digit in "0123456789":
        picture = picture_of(digit, height)
        for character in (read_character(each, model=net) for each in (picture, 255 - picture)):
            assert character.text == digit
            assert len(character.runners_up) == 3
            assert character.box[1::2] == pytest.approx((height // 6, height), abs=0.06 * height)


def test_a_network_of_drawings_reads_a_plate():
    ring = [[(np.sin(t), 2 * np.cos(t)) for t in np.linspace(0, 2 * np.pi, 30)]]
    examples = {"ring": [ring], "hook": [[[(0, 0), (1, 0), (0.3, 2)]]]}
    net = drawings.new_network().fit(*drawings.training_set(examples))
    (plate,) = read_plates(draw_plate("707 007"), model=net)
    assert [each.text[0] for each in plate.characters] == list("hrhrrh")


@pytest.mark.parametrize("shape", [(1, 1), (2, 500), (500, 2), (40, 30)])
def test_blank_and_odd_pictures_give_an_answer(net, shape):
    assert read_character(np.full(shape, 200, np.uint8), model=net).text == ""
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    assert read_character(noise, model=net).text in ("", *"0123456789")


def test_other_networks_are_refused_with_the_reason():
    rng = np.random.default_rng(0)
    refused = {
        "not trained": FuzzyPerceptron(),
        "takes 2 inputs": FuzzyPerceptron().fit([[0, 1], [1, 0]], [0, 1]),
        "other than 0 and 1": FuzzyPerceptron().fit(rng.integers(0, 256, (4, 1024)), [0, 1] * 2),
    }
    for reason, net in refused.items():
        for read in (read_plates, read_character):
            with pytest.raises(InputError, match=reason):
                read(picture_of("3"), model=net)


def test_the_answer_is_the_largest_net_even_where_no_soma_fires(net):
    contours = np.random.default_rng(0).random((200, 1024)) < 0.3
    weights, bias, _ = net.network_.layers[0]
    nets = contours @ weights.T + bias
    answers = classify(net, contours.astype(np.uint8))
    assert [int(answer.text) for answer in answers] == nets.argmax(axis=1).tolist()
    assert [answer.fires for answer in answers] == (nets.max(axis=1) > 0).tolist()
    assert not all(answer.fires for answer in answers)


def test_a_neighbour_and_a_speck_leave_the_pattern_as_it_is():
    clean = np.pad(picture_of("5"), ((0, 0), (8, 8)), constant_values=255)
    dirty = clean.copy()
    dirty[10:70, :3] = dirty[2:4, 30:32] = 0
    first, second = (contour_steps(isolate(each)[0]).contour for each in (clean, dirty))
    assert np.mean(first != second) < 0.01


def test_the_sample_is_cut_into_its_seven_characters():
    (plate,) = cut_plates(load_image(SAMPLE))
    assert plate.colour == "green"
    assert plate.contours.shape == (7, 1024)
    height, width, _ = plate.picture.shape
    for x, y, w, h in plate.boxes_in_picture:
        assert 0 <= x < x + w <= width and 0 <= y < y + h <= height


@needs_real_plates
def test_real_single_digits_are_read(net):
    cases = single_digits(REAL_PLATES)
    assert share_right(net, cases) >= 0.86
    assert share_right(trained("competing"), cases) >= 0.93


@needs_real_plates
def test_the_last_four_digits_of_real_korean_plates_are_read(net):
    assert share_right(net, last_four_digits(REAL_PLATES)) >= 0.8
