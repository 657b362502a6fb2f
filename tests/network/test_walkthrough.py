import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from efslp.network.network import Network
from efslp.network.settings import Settings
from efslp.network.walkthrough import walk


def soma(rule, weights=(1, -2, 3)):
    network = Network.blank(Settings(rule), 3, 2)
    network.weights[0], network.bias[0] = weights, 0.5 * network.settings.bias
    return network


@pytest.mark.parametrize(
    ("rule", "widths", "nets"),
    [
        ("conventional", [0.2, 0.3, 0.2], [2, 1, 3]),
        ("paper", [0.2, 0.3, 0.2], [2.5, 1.5, 3.5]),
        ("cutwise", [0.2, 0.3, 0.2, 0.3], [2.5, 1.5, -1.5, 0.5]),
    ],
)
def test_the_cuts_of_the_step_by_hand(rule, widths, nets):
    cuts = walk(soma(rule), [0.2, 0.7, 0.5], 1).cuts
    assert [cut.width for cut in cuts] == pytest.approx(widths)
    assert [cut.net for cut in cuts] == pytest.approx(nets)
    assert [cut.inputs for cut in cuts[:3]] == [(0, 1, 2), (1, 2), (1,)]
    assert cuts[2].weights == ((1,) if rule == "cutwise" else (2,))


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["conventional", "paper", "cutwise"]),
    st.tuples(*[st.sampled_from([0, 0.3, 0.6, 1])] * 3),
    st.tuples(*[st.integers(-4, 4)] * 3),
    st.integers(0, 1),
)
def test_the_numbers_shown_add_up(rule, m, weights, target):
    step = walk(soma(rule, weights), m, target)
    assert sum(cut.width * cut.response for cut in step.cuts) == pytest.approx(
        step.output, abs=1e-6
    )
    for j, change in enumerate(step.after.weights[0] - weights):
        assert sum(cut.g for cut in step.cuts if j in cut.weights) == pytest.approx(
            change, abs=1e-6
        )
    assert abs(target - step.output_after) <= abs(step.error)
