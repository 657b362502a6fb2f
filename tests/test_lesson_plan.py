"""The answers in docs/lesson-plan.md."""

import numpy as np
from numpy.testing import assert_array_equal

from efslp.plates.paper.answers import answers
from efslp.player.lessons.choices import PAPERS
from efslp.player.lessons.problem import start_runs
from efslp.player.lessons.texts import preset
from efslp.player.plate import sample_plate
from tests.player.test_lessons import held_out_accuracy, trained, trainers


def test_each_addition_buys_several_times_the_speed():
    conventional, paper = trainers(3)
    fixed, plain = (trainers(3, b_dynamic=False, b_momentum=alpha)[1] for alpha in (0.75, 0))
    assert fixed.epochs > 3 * paper.epochs and plain.epochs > 3 * fixed.epochs
    assert plain.converged and plain.epochs > conventional.epochs


def test_noisy_weights_read_about_as_well():
    small, large = map(held_out_accuracy, trained(4))
    assert abs(small - large) < 0.04


def test_1_weights_tied_to_their_inputs_cannot_learn_parity():
    assert trainers(3, b_binding="input")[1].history["accuracy"].max() < 1


def test_2_sorting_keeps_only_the_number_of_pixels():
    (run,) = trained(None, binding="rank", epochs=20)
    network, digits = run.trainer.network, run.held_out[0]
    shuffled = np.random.default_rng(0).permuted(digits, axis=1)
    assert_array_equal(network.outputs(shuffled), network.outputs(digits))
    assert held_out_accuracy(run) < 0.5


def test_3_the_first_momentum_that_diverges():
    reasons = [trainers(3, b_momentum=tenths / 10)[1].stop_reason for tenths in range(8, 13)]
    assert reasons == ["converged"] * 4 + ["diverged"]


def test_4_a_lone_soma_learns_majority_but_no_xor_with_an_idle_input():
    assert not trainers(6, ones3=["001", "011", "100", "110"])[0].converged
    assert trainers(6, ones3=["011", "101", "110", "111"])[0].converged


def test_5_more_sets_help_the_training_points_most():
    (coarse,), (fine,) = (trained(None, data="Moons", noise=0.1, sets=sets) for sets in (3, 12))
    in_training = fine.trainer.history["accuracy"][-1] - coarse.trainer.history["accuracy"][-1]
    assert in_training > held_out_accuracy(fine) - held_out_accuracy(coarse) + 0.02


def test_6_by_value_the_somas_stick_at_0():
    (run,) = trained(None, **PAPERS | {"factor": "value", "epochs": 70})
    assert "stuck at 0" in run.trainer.summary() and held_out_accuracy(run) < 0.5


def test_7_the_plate_goes_from_wrong_to_right_and_its_syllable_becomes_a_digit():
    (run,), contours = trained(None), sample_plate().contours
    (untrained,) = start_runs(preset(None))
    before, after = (
        "".join(answer.text for answer in answers(each.trainer.network, contours, run.class_names))
        for each in (untrained, run)
    )
    assert before[3:] != "3108"
    assert (after[:2], after[3:]) == ("52", "3108") and after[2].isdigit()
