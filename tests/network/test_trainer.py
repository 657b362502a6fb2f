import numpy as np
import pytest
from numpy.testing import assert_array_equal

from efslp import InputError
from efslp.datasets.logic import parity, truth_table, xor
from efslp.network.frames import DETAILED_FRAMES, Recorder
from efslp.network.network import Network
from efslp.network.settings import Settings
from efslp.network.trainer import MAX_HISTORY, Trainer

IDLE_X3 = truth_table([0, 0, 1, 1, 1, 1, 0, 0])  # x1 XOR x2


def trainer_for(data, **choices):
    return Trainer(data.inputs, data.classes, Settings(**choices))


def all_frames(recorder):
    frames = []
    while not recorder.done:
        frames += recorder.take()
    return frames


@pytest.mark.parametrize("bits", [2, 3, 4])
@pytest.mark.parametrize(
    ("rule", "factor", "median"),
    [("cutwise", "slope", 2), ("paper", "value", 10), ("paper", "slope", 35)],
)
def test_parity_converges_from_every_seed(rule, factor, median, bits):
    data = parity(bits)
    runs = [trainer_for(data, rule=rule, factor=factor, seed=seed).run() for seed in range(100)]
    assert all(run.converged for run in runs)
    assert np.median([run.epochs for run in runs]) <= median
    for run in runs:  # "Converged" is true of the weights handed back.
        errors = data.classes - run.network.outputs(data.inputs)[:, 0]
        assert errors[data.classes == 1].max() <= 0.09
        assert sum(errors[data.classes == 0] ** 2) <= 0.09


@pytest.mark.parametrize("bits", [2, 3, 4])
def test_the_classic_rule_never_learns_parity(bits):
    runs = [trainer_for(parity(bits), rule="classic", seed=seed).run() for seed in range(100)]
    assert {run.stop_reason for run in runs} == {"epoch limit"}
    assert "still classed wrongly" in runs[0].summary()
    assert "above its criterion of 0.09" in runs[0].summary()


def test_twelve_bit_parity_takes_an_epoch_or_two():
    run = trainer_for(parity(12)).run()
    assert run.converged and run.epochs <= 2


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("hidden", "learns"), [((), False), ((16,), True), ((16, 16), True)])
def test_an_idle_input_needs_a_hidden_layer(hidden, learns, seed):
    assert trainer_for(IDLE_X3, hidden=hidden, seed=seed).run().converged == learns


def test_one_criterion_holds_the_whole_squared_error():
    history = trainer_for(xor(), rule="conventional", split_criteria=False).run().history
    assert history["squared_error"][-1] <= 0.09 < history["squared_error"][-2]


def test_divergence_stops_the_run_with_finite_weights():
    run = trainer_for(IDLE_X3, momentum=1.5).run()
    assert run.stop_reason == "diverged" and run.summary().startswith("Diverged")
    assert all(np.isfinite(array).all() for array in run.network.layers[0])
    assert len(run.history["epoch"]) <= run.epochs


@pytest.mark.parametrize(
    "choices", [{"rule": "paper"}, {}, {"hidden": (4,)}, {"competing": True}], ids=str
)
def test_slicing_and_watching_change_nothing(graded, choices):
    m, classes = graded(0, patterns=40)
    whole, sliced, watched = (Trainer(m, classes, Settings(**choices, max_epochs=9)) for _ in "123")
    whole.run()
    while not sliced.stop_reason:
        sliced.advance(7)
    last = all_frames(Recorder(watched))[-1]
    for network in sliced.network, last.network:
        assert_array_equal(network.weights, whole.network.weights)
        assert_array_equal(network.bias, whole.network.bias)
    assert sliced.history["epoch"].tolist() == list(range(1, 10))


def test_frames_go_pattern_by_pattern_and_end_on_the_result():
    trainer = trainer_for(xor(), rule="paper")
    frames = all_frames(Recorder(trainer))
    assert [frame.seen for frame in frames] == list(range(trainer.seen + 1))
    assert [frame.pattern for frame in frames[:6]] == [None, 0, 1, 2, 3, 0]
    assert frames[-1].errors.activation[0] == trainer.history["activation_error"][-1]
    assert frames[0].errors.accuracy < frames[-1].errors.accuracy == 1
    assert frames[-1].learning_rates[0] > frames[0].learning_rates[0] == 0.5


def test_a_long_run_keeps_a_bounded_record():
    trainer = trainer_for(xor(), rule="classic", max_epochs=100_001)
    assert len(all_frames(Recorder(trainer))) < 1300
    epochs = trainer.history["epoch"]
    assert len(epochs) <= MAX_HISTORY and epochs[-1] == 100_001
    assert len(set(np.diff(epochs[:-1]))) == 1


def test_stop_keeps_the_network():
    trainer = trainer_for(xor(), rule="classic")
    trainer.advance(10)
    weights = trainer.network.weights.copy()
    trainer.stop()
    assert (trainer.run().seen, trainer.stop_reason) == (10, "stopped")
    assert_array_equal(trainer.network.weights, weights)


@pytest.mark.parametrize(
    "choices",
    [
        {"rule": "delta"},
        {"learning_rate": float("nan")},
        {"learning_rate": "0.5"},
        {"max_epochs": 10**7},
        {"max_epochs": 2.5},
        {"seed": -1},
        {"bias": "no"},
        {"hidden": 16},
        {"hidden": (10**6,)},
        {"hidden": (4,), "rule": "paper"},
        {"weight_low": 2},
    ],
    ids=str,
)
def test_bad_settings_are_refused(choices):
    with pytest.raises(InputError):
        Settings(**choices)


@pytest.mark.parametrize(
    ("m", "classes"),
    [([[0, 2]], [1]), ([[np.nan]], [1]), ([[1]], [-1]), ([[1]], [0, 1]), ([[1]], [10**7])],
)
def test_bad_patterns_are_refused(m, classes):
    with pytest.raises(InputError):
        Trainer(m, classes, Settings())


def test_the_advice_for_a_stuck_soma_works():
    choices = {"rule": "paper", "weight_low": -10, "weight_high": -10}
    assert "use “slope”" in trainer_for(xor(), **choices, factor="value").run().summary()
    assert trainer_for(xor(), **choices, factor="slope").run().converged
    assert "stuck" not in trainer_for(xor(), **choices, max_epochs=1).run().summary()


@pytest.mark.parametrize(
    "choices",
    [
        {"rule": "paper", "learning_rate": 0.1, "momentum": 0.5},
        {"hidden": (4,)},
        {"competing": True},
    ],
    ids=str,
)
def test_a_frame_and_the_history_give_the_same_figures(graded, choices):
    trainer = Trainer(*graded(0, patterns=1200), Settings(**choices, max_epochs=3))
    frames = [frame for frame in all_frames(Recorder(trainer)) if frame.epoch in (1, 2, 3)]
    shown = {
        "accuracy": [frame.errors.accuracy for frame in frames],
        "squared_error": [frame.errors.squared.sum() for frame in frames],
        "activation_error": [frame.errors.activation.max() for frame in frames],
        "learning_rate": [frame.learning_rates.mean() for frame in frames],
        "momentum": [frame.momenta.mean() for frame in frames],
    }
    for name, values in shown.items():
        assert values == pytest.approx(trainer.history[name], rel=1e-6), name
    if not trainer.settings.anneal:
        assert shown["learning_rate"][0] == pytest.approx(0.1) != shown["learning_rate"][1]


def test_the_first_epoch_starts_pattern_by_pattern_and_spreads_out(graded):
    frames = all_frames(Recorder(Trainer(*graded(0, patterns=3000), Settings(max_epochs=1))))
    gaps = np.diff([frame.seen for frame in frames])
    assert set(gaps[:50]) == {1} and gaps.max() > 20 and 200 < len(frames) <= DETAILED_FRAMES + 20


@pytest.mark.parametrize(("net_breaks_ties", "answer"), [(True, 2), (False, 1)])
def test_the_largest_net_wins_among_clipped_outputs(net_breaks_ties, answer):
    network = Network.blank(Settings("paper", net_breaks_ties=net_breaks_ties), 1, 3)
    network.bias[:] = 4, 6, 9
    assert network.outputs([[1]])[0, 1:].tolist() == [1, 1]
    assert network.predict([[1]]) == network.probabilities([[1]]).argmax() == answer
