import json
import random
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from efslp.ui.train.choices import CHOICES, SUITED
from efslp.ui.train.lessons import LESSONS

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
    recording = app.session_state["player-recording"][1]
    recording.stop()
    assert len(recording.runs) == 1 + (link["race"] == "true")
    assert recording.runs[0].trainer.settings.rule == link["rule"]
    assert any(frame and frame["verdict"] for frame in json.loads(recording.moments[-1]))


def test_a_link_can_name_every_lesson():
    low, high = CHOICES["lesson"].bounds
    assert list(LESSONS) == list(range(low, high + 1))


@pytest.mark.parametrize(
    ("link", "settings"),
    [
        ({"data": "Spiral"}, {"competing": True, "max_epochs": 50}),
        ({"data": "XOR", "rule": "paper"}, {"binding": "rank", "learning_rate": 0.5}),
        ({"lesson": "2", "seed": "3"}, {"rule": "classic", "max_epochs": 50, "seed": 3}),
        ({"lesson": "2", "data": "Plate digits", "race": "false"}, {"learning_rate": 0.05}),
    ],
)
def test_a_short_link_brings_what_suits_its_data_or_lesson(link, settings):
    app = AppTest.from_file(PAGE, default_timeout=120)
    app.query_params.update(link)
    app.run()
    used = app.session_state["player-recording"][1].runs[0].trainer.settings
    assert {name: getattr(used, name) for name in settings} == settings
    assert app.query_params.keys() == link.keys()


def test_hidden_layers_keep_their_settings_when_the_data_changes():
    app = AppTest.from_file(PAGE, default_timeout=120)
    app.query_params["data"] = "XOR"
    app.run().selectbox("train-hidden").select("16, 8").run()
    app.selectbox("train-data").select("Plate digits").run()
    used = app.session_state["player-recording"][1].runs[0].trainer.settings
    assert (used.learning_rate, used.momentum, used.weight_low) == (0.5, 0, -2)
