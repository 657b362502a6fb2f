import numpy as np
import pytest

from efslp.plates import alphabet, layouts


def test_thirty_places_at_least_and_every_pattern_can_be_read():
    assert len(layouts.PLACES) >= 30
    for place in layouts.PLACES:
        for _, slots, _, _ in layouts.spellings(place):
            assert len(slots) <= layouts.LONGEST and set(slots) <= set(layouts.SLOTS)
    assert {c for slot in layouts.SLOTS.values() for c in slot} | {"?"} == set(layouts.CHARACTERS)
    assert (layouts.SLOTS["H"], layouts.SLOTS["P"]) == (alphabet.SYLLABLES, alphabet.PROVINCES)


def test_counts_are_spelled_out_and_share_their_pattern():
    found = {
        ("".join(slots), tuple(gaps).count(" "), share)
        for _, slots, gaps, share in layouts.spellings("serbia")
    }
    assert found == {("LLDDDLL", 2, 0.5), ("LLDDDDLL", 2, 0.5)}


def test_the_odds_of_free_text_add_up_to_its_share():
    """Over all letters, digits and gaps: 3% of plates, of which 2% have three characters."""
    patterns = layouts.patterns("free", 3)
    gaps = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])
    odds = np.exp(patterns.log_odds[:, None] + patterns.gap_log_odds @ gaps)
    assert odds.sum() == pytest.approx(0.03 * 0.02)
