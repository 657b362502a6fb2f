import numpy as np
import pytest

from efslp import FuzzyPerceptron, InputError, drawings
from efslp.plates.paper.answers import classify
from efslp.player.plate import sample_plate

SHAPES = {
    "cross": [[(0, 0), (9, 9)], [(9, 0), (0, 9)]],
    "plus": [[(4.5, 0), (4.5, 9)], [(0, 4.5), (9, 4.5)]],
    "box": [[(0, 0), (9, 0), (9, 9), (0, 9), (0, 0)]],
    "roof": [[(0, 9), (4.5, 0), (9, 9)]],
    "dash": [[(0, 0), (9, 0)]],
    "bar": [[(0, 0), (0, 9)]],
}


def arc(x, y, width, height, start, end):
    angles = np.radians(np.linspace(start, end, 9))
    return list(zip(x + width * np.cos(angles), y + height * np.sin(angles), strict=True))


DIGITS = {
    "0": [arc(3, 5, 3, 5, 0, 180) + arc(3, 5, 3, 5, 180, 360)],
    "1": [[(3, 0), (3, 10)]],
    "2": [[*arc(3, 2.7, 3, 2.7, 180, 400), (0, 10), (6, 10)]],
    "3": [arc(3, 2.4, 2.7, 2.4, 200, 450) + arc(3, 7.4, 3, 2.6, 270, 520)],
    "4": [[(4.5, 10), (4.5, 0), (0, 7), (6, 7)]],
    "5": [[(5.5, 0), (0.7, 0), (0.5, 4.6), *arc(3, 6.8, 3, 3.2, 230, 510)]],
    "6": [[(5, 0), (2, 1.5), (0, 6), *arc(3, 7, 3, 3, 180, 540)]],
    "7": [[(0, 0), (6, 0), (2, 10)]],
    "8": [arc(3, 2.4, 2.6, 2.4, 0, 360), arc(3, 7.4, 3, 2.6, 0, 360)],
    "9": [[*arc(3, 3, 3, 3, 0, 360), (6, 4), (4, 8.5), (1, 10)]],
}


def shaky(drawing, rng):
    return [(stroke + rng.normal(0, 0.5, (len(stroke), 2))).tolist() for stroke in drawing]


def test_size_and_place_do_not_matter():
    elsewhere = [np.multiply(stroke, 16) + np.array([300, -20]) for stroke in SHAPES["roof"]]
    np.testing.assert_array_equal(drawings.pattern(elsewhere), drawings.pattern(SHAPES["roof"]))


def test_a_box_gives_an_outer_and_an_inner_contour():
    middle_row = drawings.steps(SHAPES["box"]).contour[16]
    assert "".join(map(str, middle_row)).count("11") == 4 and middle_row.sum() == 8


@pytest.mark.parametrize("drawing", [[[(3, 3)]], SHAPES["dash"], SHAPES["bar"], [[], [(1, 1)]]])
def test_dots_and_lines_have_a_contour(drawing):
    pattern = drawings.pattern(drawing)
    assert pattern.shape == (1024,) and 50 < pattern.sum() < 300


@pytest.mark.parametrize(
    "drawing", [[], [[]], None, [[1, 2]], [[(np.nan, 0)]], [[("a", 1)]], [[(0, 0)] * 5001]]
)
def test_other_things_are_no_drawing(drawing):
    with pytest.raises(InputError, match="list of strokes"):
        drawings.pattern(drawing)


def test_three_drawings_a_class_are_enough_and_the_saved_model_agrees():
    rng = np.random.default_rng(0)
    examples = {name: [shaky(shape, rng) for _ in range(3)] for name, shape in SHAPES.items()}
    net = drawings.new_network().fit(*drawings.training_set(examples))
    loaded = drawings.load_network(net.to_bytes())
    new = [(name, shaky(shape, rng)) for name, shape in SHAPES.items() for _ in range(10)]
    assert sum(drawings.answers(net, each)[0][0] == name for name, each in new) >= 57
    assert all(drawings.answers(net, each) == drawings.answers(loaded, each) for _, each in new)


def test_one_class_and_other_models_are_refused():
    with pytest.raises(InputError, match="two classes"):
        drawings.training_set({"box": [SHAPES["box"]], "bar": []})
    with pytest.raises(InputError, match="not a 32x32 contour"):
        drawings.load_network(FuzzyPerceptron().fit([[0], [1]], [0, 1]).to_bytes())


def test_a_saved_model_is_taught_more_without_its_drawings():
    rng = np.random.default_rng(0)
    examples = [(name, [shaky(shape, rng) for _ in range(3)]) for name, shape in SHAPES.items()]
    net = None
    for lot in (examples[:2], examples[2:5], examples[5:]):
        X, y = drawings.training_set(dict(lot), known=net)
        net = drawings.load_network(drawings.new_network().fit(X, y).to_bytes())
    new = [(name, shaky(shape, rng)) for name, shape in SHAPES.items() for _ in range(10)]
    assert sum(drawings.answers(net, each)[0][0] == name for name, each in new) >= 55


def test_a_model_with_a_hidden_layer_cannot_be_taught_more():
    X, y = drawings.training_set({name: [SHAPES[name]] for name in ("box", "bar")})
    net = FuzzyPerceptron(hidden=(2,), max_epochs=1).fit(X, y)
    with pytest.raises(InputError, match="one weight for each pixel"):
        drawings.training_set({"roof": [SHAPES["roof"]]}, known=net)


def test_drawn_digits_read_the_sample_plate():
    examples = {name: [digit] * 3 for name, digit in DIGITS.items()}
    net = drawings.new_network().fit(*drawings.training_set(examples))
    read = "".join(answer.text for answer in classify(net, sample_plate().contours))
    assert read[-4:] == "3108"
