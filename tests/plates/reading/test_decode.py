import numpy as np
import pytest

from efslp.plates.alphabet import SHAPES, fold
from efslp.plates.reading.decode import decode
from efslp.plates.reading.marks import Mark


def marks(*places):
    """Each place is a gap, a shape, or {shape: probability} whose missing share is blank."""
    found = []
    for index, place in enumerate(places):
        if place == " ":
            continue
        odds = place if isinstance(place, dict) else {place: 0.9999}
        shapes = np.array([odds.get(shape, 0) for shape in SHAPES])
        found.append(Mark(16.0 * index, shapes.sum(), shapes / shapes.sum(), np.zeros(1)))
    return found


@pytest.mark.parametrize(
    ("shapes", "layout", "text"),
    [
        ("0K| 0|23", "brazil", "OKI0123"),
        ("0KL 0|23", "auto", "OKL0123"),
        ("N0 4|0 AM", "auto", "NO410AM"),
        ("|2가3456", "auto", "12가3456"),
        ("서울3 너5|74", "auto", "서울3너5174"),
        ("皖A |0R52", "auto", "皖A10R52"),
        ("20|7", "auto", "2017"),
        ("2AB 05|3", "free", "2AB0513"),
        ("ZG 482| M", "free", "ZG4821M"),
        ("L|0NS", "auto", "LIONS"),
        ("48모 273", "auto", "48모273"),
        (["A", "B", "covered", *" 1234"], "auto", "AB?1234"),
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


def test_an_even_choice_halves_the_chance_and_is_the_alternative():
    decoding = decode(marks(*"KR", {"F": 0.49996, "T": 0.49994}, *" 234"), "auto")
    confidences = [choice.confidence for choice in decoding.choices]
    assert confidences == pytest.approx([1, 1, 0.5, 1, 1, 1], abs=0.02)
    assert decoding.chance == pytest.approx(0.5, abs=0.02)
    assert {decoding.text, decoding.alternatives()[0][0]} == {"KRF234", "KRT234"}


def test_o_or_0_by_hand():
    """Either costs one change between letters and digits, and O is 0.3 times as common."""
    decoding = decode(marks(*"AB0234"), "free")
    assert decoding.text == "AB0234"
    assert (decoding.chance, decoding.chance_of_shapes) == pytest.approx((1 / 1.3, 1), abs=0.01)


@pytest.mark.parametrize(("presence", "text"), [(0.2, "425876"), (0.5, "7425876")])
def test_a_faint_mark_is_kept_before_it_is_likely_and_lowers_the_chance(presence, text):
    """Seven characters are as common as six, but for a step with no gap or change: 0.85 x 0.85."""
    decoding = decode(marks({"7": presence}, *"425876"), "free")
    odds = 0.85**2 * presence / (1 - presence)
    chance = odds / (1 + odds) if len(text) == 7 else 1 / (1 + odds)
    assert (decoding.text, decoding.chance) == (text, pytest.approx(chance, abs=0.01))


def test_folding():
    assert fold("oI-12가 b") == "0112B"
