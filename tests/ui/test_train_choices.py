import json
import random
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from efslp.network.settings import Settings
from efslp.player.lessons.choices import SUITED
from efslp.ui.train.choices import CHOICES

PAGE = str(Path(__file__).parents[2] / "pages" / "train.py")


def random_link(seed):
    """Every choice at an option or a bound, for each kind of data in turn."""
    rng, link = random.Random(seed), {}
    for name, (default, options, bounds, _) in CHOICES.items():
        if isinstance(default, list):
            link[name] = "-".join(rng.sample(list(options), rng.randint(0, len(options))))
        elif isinstance(default, bool):
            link[name] = rng.choice(["true", "false"])
        elif name != "lesson":
            link[name] = str(rng.choice([*options, *bounds, default]))
    return link | {"data": list(SUITED)[seed % len(SUITED)]}


@pytest.mark.parametrize("seed", range(2 * len(SUITED)))
def test_any_allowed_link_trains(seed):
    app, link = AppTest.from_file(PAGE, default_timeout=120), random_link(seed)
    app.query_params.update(link)
    app.run()
    assert not app.exception and not app.toast
    recording = app.session_state["player-viewing"].recording.copy()
    recording.stop()
    assert len(recording.runs) == 1 + (link["race"] == "true")
    assert recording.runs[0].trainer.settings.rule == link["rule"]
    assert any(frame and frame["verdict"] for frame in json.loads(recording.moments[-1]))


@pytest.mark.parametrize(
    ("link", "settings"),
    [
        ({"data": "Spiral"}, {"competing": True, "max_epochs": 50}),
        ({"data": "XOR"}, {"rule": "paper", "binding": "rank", "learning_rate": 0.5}),
        ({"lesson": "2", "seed": "3"}, {"rule": "classic", "max_epochs": 50, "seed": 3}),
        ({"lesson": "2", "data": "Plate digits", "race": "false"}, {"learning_rate": 0.01}),
        ({}, {"rule": "paper", "factor": "slope", "dynamic_rates": False}),
        ({"factor": "value"}, {"rule": "paper", "factor": "value"}),
        ({"competing": "true", "epochs": "10"}, {"rule": "cutwise", "competing": True}),
    ],
)
def test_a_short_link_brings_what_suits_its_data_or_lesson(link, settings):
    app = AppTest.from_file(PAGE, default_timeout=120)
    app.query_params.update(link)
    app.run()
    used = app.session_state["player-viewing"].recording.runs[0].trainer.settings
    assert {name: getattr(used, name) for name in settings} == settings
    assert app.query_params.keys() == link.keys()


def test_hidden_layers_keep_their_settings_when_the_data_changes():
    app = AppTest.from_file(PAGE, default_timeout=120)
    app.query_params.update(data="XOR", rule="cutwise")
    app.run().selectbox("train-hidden").select("16, 8").run()
    app.selectbox("train-data").select("Plate digits").run()
    used = app.session_state["player-viewing"].recording.runs[0].trainer.settings
    assert (used.learning_rate, used.momentum, used.weight_low) == (0.5, 0, -2)


def visit(**link):
    app = AppTest.from_file(PAGE, default_timeout=120)
    app.query_params.update(link)
    return app.run()


def test_visitors_share_a_run_on_built_in_data_only():
    def recordings(**link):
        return [visit(**link).session_state["player-viewing"].recording for _ in range(2)]

    first, second = recordings(lesson="2", seed="41")
    assert first is second
    assert first is not recordings(lesson="2", seed="42")[0]
    first, second = recordings(data="Your points")
    assert first is not second


@pytest.mark.parametrize("points", ["hello", "2530A-35B", "-", "2530A-3575C"])
def test_a_list_of_points_that_cannot_be_read_is_an_error(points):
    app = visit(data="Your points")
    app.text_input[0].set_value(points).run()
    assert "such as 2530A" in app.error[0].value and not app.exception
    next(each for each in app.button if each.label == "Start again").click().run()
    assert not app.error


def test_the_papers_settings_are_one_click_away():
    app = visit()
    next(each for each in app.button if "paper's settings" in each.label).click().run()
    used = app.session_state["player-viewing"].recording.runs[0].trainer.settings
    assert used == Settings("paper", binding="input", somas_per_class=1).resolved()
