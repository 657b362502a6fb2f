import numpy as np
import pytest

from efslp.plates.alphabet import SHAPES, fold
from efslp.plates.reading.decode import Mark, decode


def marks(*places):
    """Each place is a shape, or {shape: probability} whose missing share is "no character"."""
    found = []
    for index, place in enumerate(places):
        odds = place if isinstance(place, dict) else {place: 0.9999}
        shapes = np.array([odds.get(shape, 0) for shape in SHAPES])
        found.append(Mark(16.0 * index, shapes.sum(), shapes / shapes.sum(), np.zeros(1)))
    return found


@pytest.mark.parametrize(
    ("shapes", "layout", "text"),
    [
        ("0K|0|23", "brazil", "OKI0123"),
        ("0KL0|23", "auto", "OKL0123"),
        ("N04|0AM", "auto", "NO410AM"),
        ("|2가3456", "auto", "12가3456"),
        ("서울3너5|74", "auto", "서울3너5174"),
        ("20|7", "auto", "2017"),
        ("L|0NS", "auto", "LIONS"),
        ("가A48273", "auto", "A48273"),
    ],
)
def test_layouts_and_neighbours_settle_look_alikes(shapes, layout, text):
    assert decode(marks(*shapes), layout).text == text


@pytest.mark.parametrize("layout", ["brazil", "korea", "spain", "free"])
def test_no_layout_rewrites_a_clear_character(layout):
    assert decode(marks(*"A8C123B"), layout).text == "A8C123B"


def test_a_layout_settles_a_doubt_and_the_doubt_is_reported():
    doubtful = marks(*"1234", {"8": 0.6, "B": 0.3999}, *"CD")
    assert decode(doubtful, "free").text == "12348CD"
    decoding = decode(doubtful, "spain")
    assert (decoding.text, decoding.layout) == ("1234BCD", "spain")
    assert decoding.choices[4].runners_up[0][0] == "8"


def test_an_even_choice_halves_the_confidence():
    decoding = decode(marks(*"AB", {"E": 0.49995, "F": 0.49995}, *"234"), "auto")
    confidences = [choice.confidence for choice in decoding.choices]
    assert confidences == pytest.approx([1, 1, 0.5, 1, 1, 1], abs=0.01)
    assert decoding.confidence == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    ("presence", "text", "confidence"), [(0.2, "42587X", 0.8), (0.3, "742587X", 0.3)]
)
def test_a_faint_mark_is_kept_from_odds_of_one_to_three_and_lowers_the_confidence(
    presence, text, confidence
):
    decoding = decode(marks({"7": presence}, *"42587X"), "free")
    assert (decoding.text, decoding.confidence) == (text, pytest.approx(confidence, abs=0.01))


def test_folding():
    assert fold("oI-12가 b") == "0112B"
