import numpy as np
import pytest

from efslp import FuzzyPerceptron, InputError, drawings

SHAPES = {
    "cross": [[(0, 0), (9, 9)], [(9, 0), (0, 9)]],
    "plus": [[(4.5, 0), (4.5, 9)], [(0, 4.5), (9, 4.5)]],
    "box": [[(0, 0), (9, 0), (9, 9), (0, 9), (0, 0)]],
    "roof": [[(0, 9), (4.5, 0), (9, 9)]],
    "dash": [[(0, 0), (9, 0)]],
    "bar": [[(0, 0), (0, 9)]],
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
