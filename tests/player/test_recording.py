"""The player's server side, without a browser."""

import base64
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from efslp import FuzzyPerceptron
from efslp.datasets import logic, points
from efslp.datasets.bundled import bundled
from efslp.datasets.fuzzify import Fuzzifier
from efslp.network.settings import Settings
from efslp.network.trainer import Trainer
from efslp.player import recording
from efslp.player.lessons.problem import Problem, start_runs
from efslp.player.lessons.texts import preset
from efslp.player.plate import sample_plate
from efslp.player.recording import Recording
from efslp.player.run import Run
from efslp.ui.text import plain, plain_in_chart


def on_xor(**settings):
    xor = logic.xor()
    problem = Problem(*xor.split(0), Fuzzifier.fit(xor.inputs, "none"))
    return problem.start(Settings(**settings), "")


def pulled(made):
    """Ask for a recording's moments as the browser does."""
    moments = []
    while True:
        made.extend(len(moments))
        reply = made.reply(len(moments))
        moments += reply["moments"]
        if not reply["training"] and len(moments) == reply["length"]:
            return moments


def watched(*runs):
    """Each lane's frames."""
    moments = map(json.loads, pulled(Recording(runs)))
    return [list(filter(None, lane)) for lane in zip(*moments, strict=True)]


def values(packed):
    if "numbers" in packed:
        return np.reshape(packed["numbers"], packed["shape"])
    if "bits" in packed:
        bits = np.unpackbits(np.frombuffer(base64.b64decode(packed["bits"]), np.uint8))
        return bits[: np.prod(packed["shape"])].reshape(packed["shape"])
    levels = np.frombuffer(base64.b64decode(packed["bytes"]), np.int8)
    return levels.reshape(packed["shape"]) * packed["scale"]


def test_frames_show_the_same_run_as_training_unwatched():
    (frames,) = watched(on_xor(rule="paper"))
    unwatched = on_xor(rule="paper").trainer.run()
    assert [frame["pattern"] for frame in frames[:6]] == [None, 0, 1, 2, 3, 0]
    assert len(frames) == 1 + 4 * unwatched.epochs
    assert [bool(frame["verdict"]) for frame in frames[-2:]] == [False, True]
    last = frames[-1]
    assert values(last["layers"][0]["weights"]) == pytest.approx(unwatched.network.weights, 1e-3)
    assert last["confusion"] == [[2, 0], [0, 2]]


def test_the_surface_and_a_grids_weights_lie_as_the_points_do():
    moons = points.points("moons")
    problem = Problem(
        *moons.split(0.2), Fuzzifier.fit(np.array([[0, 0], [0.5, 0.5], [1, 1]]), "grid")
    )
    (frames,) = watched(
        problem.start(Settings(competing=True, somas_per_class=1, max_epochs=9), "")
    )
    second_soma = values(frames[-1]["layers"][0]["weights"])[1].reshape(9, 9)
    for picture in (values(frames[-1]["surface"]), second_soma):
        columns, up = np.rint(moons.inputs * (len(picture) - 1)).astype(int).T
        assert np.mean((picture[::-1][up, columns] > 0) == moons.classes) > 0.9


def test_racers_share_a_timeline_until_one_ends():
    slow, quick = watched(on_xor(rule="classic", max_epochs=30), on_xor(rule="paper"))
    assert [frame["epoch"] for frame in quick] == [frame["epoch"] for frame in slow[: len(quick)]]
    assert (slow[-1]["epoch"], slow[-1]["verdict"]["mood"]) == (30, "bad")
    assert (quick[-1]["epoch"], quick[-1]["verdict"]["mood"]) == (22, "good")


def test_only_a_request_trains():
    threads = set(threading.enumerate())
    run = on_xor(rule="classic", max_epochs=1_000_000)
    made = Recording([run])
    made.extend(0)
    seen = run.trainer.seen
    assert seen and not made.ended and set(threading.enumerate()) <= threads
    made.extend(0)  # A second visitor has frames to catch up on.
    assert run.trainer.seen == seen


def test_stopping_a_copy_leaves_the_run_going_for_others():
    made = Recording([on_xor(rule="conventional", max_epochs=200_000, inactivation_criterion=0)])
    made.extend(0)
    stopped, trainer = made.copy(), made.runs[0].trainer
    stopped.stop()
    weights = trainer.network.weights.copy()
    made.extend(len(made.moments))
    assert json.loads(stopped.moments[-1])[0]["verdict"]["headline"].startswith("Stopped after")
    assert np.array_equal(stopped.runs[0].trainer.network.weights, weights)
    assert trainer.seen > stopped.runs[0].trainer.seen and trainer.stop_reason != "stopped"


def test_visitors_who_ask_at_once_get_the_same_frames():
    made = Recording([on_xor(rule="conventional", max_epochs=100)])
    with ThreadPoolExecutor(8) as visitors:
        received = list(visitors.map(pulled, [made] * 8))
    assert received == [pulled(Recording([on_xor(rule="conventional", max_epochs=100)]))] * 8


def test_a_long_recording_thins_out_and_keeps_its_end(monkeypatch):
    monkeypatch.setattr(recording, "THINNING_BYTES", 100_000)
    (frames,) = watched(on_xor(rule="classic", max_epochs=20_000))
    assert frames[-1]["epoch"] == 20_000
    assert len(json.dumps(frames)) < 700_000  # over 3 MB unthinned


def test_a_large_network_makes_small_frames():
    rng = np.random.default_rng(0)
    settings = Settings(competing=True, max_epochs=1)
    trainer = Trainer(rng.random((100, 2000)), np.arange(100), settings)
    made = Recording([Run(trainer, [str(i) for i in range(100)])])
    made.stop()
    assert made.reply(0)["scene"]["lanes"][0]["weightsNote"] == "20 of 400 somas"
    assert max(map(len, made.moments)) < 70_000


@pytest.mark.parametrize("rule", ["paper", "cutwise"])
def test_a_diverging_run_ends_with_finite_numbers(rule):
    (frames,) = watched(on_xor(rule=rule, momentum=1.5, activation_criterion=0, learning_rate=10))
    assert np.isfinite(values(frames[-1]["layers"][0]["weights"])).all()
    assert frames[-1]["verdict"]


def test_watch_training_gives_what_fit_gives():
    def page():
        import streamlit as st

        from efslp import FuzzyPerceptron
        from efslp.datasets.bundled import bundled
        from efslp.ui.player import watch_training

        iris = bundled("iris")
        unseen = iris.inputs[:2], [0, 7]
        st.session_state["fitted"] = watch_training(
            FuzzyPerceptron(), iris.inputs, iris.classes, key="iris", held_out=unseen
        )

    app = AppTest.from_function(page, default_timeout=120).run()
    made = app.session_state["iris-viewing"].recording
    made.finish()
    fitted, iris = app.run().session_state["fitted"], bundled("iris")
    assert app.session_state["iris-viewing"].recording is made
    expected = FuzzyPerceptron().fit(iris.inputs, iris.classes)
    assert fitted.network_.weights == pytest.approx(expected.network_.weights, abs=1e-4)
    assert json.loads(made.moments[-1])[0]["heldOutAccuracy"] == 0.5


def test_users_text_stays_text():
    assert plain("![x](http://a)\n`b`") == "`` ![x](http://a) `b` ``"
    assert plain_in_chart("<a href='x'>&") == "&lt;a href='x'&gt;&amp;"


def test_numbered_classes_are_shown_in_the_order_of_their_numbers():
    classes = np.array([0, 1, 1, 2, 2, 2])
    run = Run(Trainer(np.eye(3)[classes], classes, Settings()), ["1", "10", "2"])
    assert Recording([run]).reply(0)["scene"]["classes"] == ["1", "2", "10"]
    assert watched(run)[0][-1]["confusion"] == [[1, 0, 0], [0, 3, 0], [0, 0, 2]]


@pytest.mark.parametrize(
    "choices", [{}, {"rule": "cutwise", "competing": True, "somas": 2, "rate": 0.5}]
)
def test_each_frame_answers_the_plate_and_the_patterns_with_its_own_weights(choices):
    plate = sample_plate()
    (run,) = start_runs(preset(None) | choices | {"epochs": 2}, plate)
    made = Recording([run])
    frames = [json.loads(moment)[0] for moment in pulled(made)]
    shown, network = made.scene["patterns"], run.trainer.network
    assert np.array_equal(values(made.scene["plate"]["contours"]), plate.contours)
    assert len({str(frame["plate"]["classes"]) for frame in frames}) > 3

    last = frames[-1]
    for name, patterns in (("plate", plate.contours), ("patterns", values(shown["memberships"]))):
        winners = (patterns @ network.weights.T + network.bias).argmax(axis=1)
        assert np.array_equal(values(last[name]["somas"]), winners)
        assert np.array_equal(values(last[name]["classes"]), network.soma_class[winners])
    counts = np.zeros((10, 10), int)
    np.add.at(counts, (shown["classes"], values(last["patterns"]["classes"]).astype(int)), 1)
    assert counts.tolist() == last["confusion"]
