"""Rules written as plain Python functions."""

import traceback

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.datasets import load_iris

from efslp import FuzzyPerceptron, InputError
from efslp.datasets.logic import xor
from efslp.network import rules
from efslp.network.network import Network
from efslp.network.settings import Settings
from efslp.network.trainer import Trainer

XOR = xor().inputs, xor().classes


def my_rule(soma):
    return soma.eta * soma.error * soma.widths / 10, soma.eta * soma.error / 2


def test_a_rule_sees_the_step_worked_by_hand():
    seen = []
    settings = Settings(lambda soma: seen.append(soma) or (soma.widths, 0.25), max_epochs=1)
    before = Network.blank(settings, 3, 2)
    before.weights[0], before.bias[0] = (1, -2, 3), 0.5
    after = Trainer([[0.2, 0.7, 0.5]], [1], settings, start=before).run().network
    [soma] = seen
    assert_allclose([soma.widths, soma.nets], [[0.2, 0.3, 0.2], [2.5, 1.5, 3.5]], atol=1e-6)
    numbers = soma.bias, soma.output, soma.target, soma.error, soma.eta
    assert numbers == pytest.approx((0.5, 0.515, 1, 0.485, 0.5))
    assert_allclose(after.weights[0], [1.2, -1.5, 3.7], atol=1e-6)
    assert after.bias[0] == 0.75


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("classic", {"rule": "classic"}),
        ("paper", {"rule": "paper"}),
        ("paper", {"rule": "conventional"}),
        ("cutwise", {}),
        ("cutwise", {"competing": True}),
        ("layered", {"hidden": (4,)}),
    ],
    ids=str,
)
def test_a_replaced_rule_is_used_and_python_agrees_with_machine_code(
    graded, monkeypatch, name, choices
):
    def trained(epochs=3):
        trainer = Trainer(*graded(0), Settings(**choices, max_epochs=3))
        return (trainer.run() if epochs else trainer).network.weights

    shipped, compiled = getattr(rules, name), trained()
    monkeypatch.setattr(rules, name, lambda soma: shipped(soma))
    assert_allclose(trained(), compiled, atol=1e-4)
    monkeypatch.setattr(rules, name, lambda soma: (0 * soma.widths, 0.0))
    assert_array_equal(trained(), trained(epochs=0))
    assert not np.allclose(compiled, trained(epochs=0))


def test_a_model_of_your_rule_saves_no_code_and_predicts():
    net = clone(FuzzyPerceptron(my_rule)).fit(*XOR)
    assert net.converged_ and b"my_rule" not in net.to_bytes()
    loaded = FuzzyPerceptron.load(net.to_bytes())
    assert loaded.predict(XOR[0]).tolist() == [0, 1, 1, 0]
    assert loaded.to_bytes() == net.to_bytes()
    with pytest.raises(InputError, match="set_params"):
        loaded.partial_fit(*XOR)
    loaded.set_params(rule=my_rule).partial_fit(*XOR)
    assert_array_equal(loaded.network_.weights, net.partial_fit(*XOR).network_.weights)


def test_your_rule_gets_the_papers_settings():
    X, y = load_iris(return_X_y=True)
    own, paper = (FuzzyPerceptron(r).fit(X, y) for r in (lambda soma: rules.paper(soma), "paper"))
    assert_allclose(own.network_.weights, paper.network_.weights, atol=1e-4)


def test_an_error_ends_on_your_own_line():
    def broken(soma):
        return soma.widths * soma.speed, 0.0

    with pytest.raises(AttributeError, match="speed") as caught:
        FuzzyPerceptron(broken).fit(*XOR)
    assert traceback.extract_tb(caught.tb)[-1].line == "return soma.widths * soma.speed, 0.0"


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (lambda soma: None, "two things"),
        (lambda soma: np.zeros(2), "two things"),
        (lambda soma: (np.zeros(7), 0.0), "for each cut"),
        (lambda soma: (soma.widths, np.zeros(2)), "one number"),
        (lambda soma: (soma.widths, np.nan), "finite"),
    ],
)
def test_a_wrong_return_is_explained(rule, cause):
    with pytest.raises(InputError, match=cause):
        FuzzyPerceptron(rule).fit(*XOR)
