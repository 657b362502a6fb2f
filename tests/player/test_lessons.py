"""What the lessons and Train's hints say is true."""

from itertools import pairwise

import numpy as np
import pytest

from efslp.network.frames import Recorder
from efslp.player.lessons.choices import PAPERS, suited_to_layers
from efslp.player.lessons.problem import start_runs
from efslp.player.lessons.texts import preset


def trained(lesson, **choices):
    runs = start_runs(preset(lesson, choices.get("data")) | choices)
    for run in runs:
        run.trainer.run()
    return runs


def trainers(lesson, **choices):
    return [run.trainer for run in trained(lesson, **choices)]


def held_out_accuracy(run):
    return np.mean(run.trainer.network.predict(run.held_out[0]) == run.held_out[1])


def likeness(run):
    """How well the weights picture the digits: each soma's against its digit's mean contour."""
    trainer = run.trainer
    mean = trainer.memberships.mean(axis=0)
    return np.mean(
        [
            np.corrcoef(weights, trainer.memberships[trainer.classes == digit].mean(0) - mean)[0, 1]
            for digit, weights in enumerate(trainer.network.weights)
        ]
    )


def test_1_only_wrong_answers_move_the_line_and_xor_is_never_learned():
    (run,) = start_runs(preset(1))
    trainer, frames = run.trainer, Recorder(run.trainer).take(1000, 120)
    assert trainer.converged
    for before, after in pairwise(frames):
        answer = before.network.predict(trainer.memberships)[after.pattern]
        moved = not np.array_equal(before.network.bias, after.network.bias)
        assert moved == (answer != trainer.classes[after.pattern])
    assert trainers(1, ones2=["01", "10", "11"])[0].converged
    assert not trainers(1, ones2=["01", "10"])[0].converged


def test_2_one_soma_of_the_papers_learns_xor_by_a_fold_along_the_diagonal():
    classic, paper = trainers(2)
    assert classic.history["accuracy"].max() < 1
    assert paper.converged and len(paper.network.weights) == 1
    points = np.random.default_rng(0).random((50, 2))
    assert np.array_equal(paper.network.outputs(points), paper.network.outputs(points[:, ::-1]))


def test_3_the_paper_needs_a_tenth_of_the_epochs_and_diverges_at_high_momentum():
    conventional, paper = racers = trainers(3)
    assert 9 < conventional.epochs / paper.epochs < 11.5
    for each in racers:
        assert each.converged and each.history["accuracy"][each.epochs // 2] == 1
    assert trainers(3, b_momentum=1.4)[1].stop_reason == "diverged"


def test_4_the_digits_emerge_from_small_weights_only():
    small, large = trained(4)
    assert small.trainer.converged and large.trainer.converged
    assert likeness(small) > 0.5 and likeness(large) < 0.6 * likeness(small)

    (papers,) = trained(None, **PAPERS)
    assert papers.trainer.converged and papers.trainer.epochs < 2 * small.trainer.epochs
    assert likeness(papers) < likeness(small) - 0.1


def test_5_the_patches_follow_the_spiral():
    (grid,) = trained(5)
    assert grid.trainer.network.n_inputs == 81 and held_out_accuracy(grid) > 0.95
    assert held_out_accuracy(*trained(5, fuzzy="minmax")) < 0.8
    assert held_out_accuracy(*trained(5, sets=3)) < 0.8


def test_6_an_idle_input_needs_a_hidden_layer():
    flat, deep = trainers(6)
    x1, x2, _ = flat.memberships.T
    assert np.array_equal(flat.classes, x1 != x2)
    assert flat.history["accuracy"].max() < 1 and deep.converged
    assert trainers(6, inputs=2, ones2=["01", "10"])[0].converged


@pytest.mark.parametrize("data", ["XOR", "Parity", "Truth table", "Moons", "Your points"])
def test_each_kind_of_data_is_learned_with_the_settings_that_it_brings(data):
    assert trainers(None, data=data)[0].history["accuracy"][-1] > 0.98


def test_hidden_layers_learn_with_the_settings_that_they_bring():
    suited = suited_to_layers("16, 8", "")
    assert trainers(None, data="Parity", rule="cutwise", hidden="16, 8", **suited)[0].converged
