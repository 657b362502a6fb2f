"""`watch`, and the page that it returns."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from efslp import FuzzyPerceptron, InputError, watch
from efslp.datasets import logic
from efslp.datasets.plate_digits import load_plate_digits
from efslp.player import page as page_module

XOR = logic.xor().inputs, logic.xor().classes


def recorded(page):
    return json.loads(re.search('id="recording">(.*?)</script>', page.html)[1])


def my_rule(soma):
    return soma.eta * soma.error * soma.widths / 10, 0.0


def test_watch_fits_as_fit_does_and_races_a_rule_of_your_own():
    mine, papers = FuzzyPerceptron(my_rule), FuzzyPerceptron("paper")
    run = recorded(watch([mine, papers], *XOR))
    assert [lane["title"] for lane in run["scene"]["lanes"]] == ["my_rule", "paper"]
    assert run["scene"]["plane"]["axes"] == ["x1", "x2"]
    for net in (mine, papers):
        fitted = FuzzyPerceptron(net.rule).fit(*XOR)
        assert net.converged_ and net.n_epochs_ == fitted.n_epochs_
        assert np.array_equal(net.network_.weights, fitted.network_.weights)


def test_a_page_that_is_too_large_is_thinned_and_keeps_each_racers_end(monkeypatch):
    monkeypatch.setattr(page_module, "MOST_FRAME_BYTES", 200_000)
    nets = [FuzzyPerceptron("conventional", max_epochs=60), FuzzyPerceptron("paper")]
    moments = recorded(watch(nets, *XOR))["moments"]
    assert 150_000 < len(json.dumps(moments, separators=(",", ":"))) < 220_000
    for net, lane in zip(nets, zip(*moments, strict=True), strict=True):
        frames = list(filter(None, lane))
        assert (frames[0]["epoch"], frames[-1]["epoch"]) == (0, net.n_epochs_)
        assert frames[-1]["verdict"]


def test_the_digits_get_a_plate_and_stay_under_5_mb(tmp_path):
    page = watch(FuzzyPerceptron("paper"), *load_plate_digits())
    page.save(tmp_path / "run.html")
    assert (tmp_path / "run.html").stat().st_size < 5_000_000
    assert len(recorded(page)["scene"]["plate"]["boxes"]) == 7


def test_a_data_frame_names_the_inputs():
    table = pd.DataFrame(XOR[0], columns=["rain", "sun"])
    assert recorded(watch(FuzzyPerceptron(), table, XOR[1]))["scene"]["plane"]["axes"] == [*table]


@pytest.mark.parametrize(
    ("net", "more", "message"),
    [
        ("paper", {}, "takes a FuzzyPerceptron"),
        ([FuzzyPerceptron() for _ in range(3)], {}, "list of two"),
        ([FuzzyPerceptron()] * 2, {}, "same one twice"),
        (FuzzyPerceptron(), {"plate": "car.jpg"}, "32x32 contours"),
        (FuzzyPerceptron(), {"held_out": (XOR[0], [0])}, "one label each"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(net, more, message):
    with pytest.raises(InputError, match=message):
        watch(net, *XOR, **more)
