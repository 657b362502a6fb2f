"""The kernel against the step worked by hand, and against the formulas written out naively."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from efslp.network.network import Network
from efslp.network.settings import Settings
from efslp.network.trainer import Trainer


@pytest.mark.parametrize(
    ("rule", "factor", "output", "weight_steps", "bias_step", "table_steps"),
    [
        ("conventional", "slope", 0.585992, [0.004347, 0.016557, 0.018427], 0, 0),
        ("paper", "slope", 0.515, [0.004850, 0.012125, 0.016975], 0.133375, 0),
        ("conventional", "value", 0.585992, [0.036466, 0.081865, 0.121303], 0, 0),
        ("paper", "value", 0.515, [0.036375, 0.083663, 0.124887], 0.133375, 0),
        (
            "cutwise",
            "slope",
            0.58,
            [0.025562, 0.145706, 0.079243],
            0.214724,
            [0.552147, 0.531697, 0.429448, 0.204499],
        ),
    ],
)
def test_one_step_by_hand(rule, factor, output, weight_steps, bias_step, table_steps):
    m, settings = [[0.2, 0.7, 0.5]], Settings(rule, max_epochs=1, factor=factor)
    before = Network.blank(settings, 3, 2)
    before.weights[0], before.bias[0] = (1, -2, 3), 0 if rule == "conventional" else 0.5
    after = Trainer(m, [1], settings, start=before).run().network
    assert before.outputs(m)[0, 0] == pytest.approx(output, abs=1e-6)
    assert_allclose(after.weights[0] - before.weights[0], weight_steps, atol=1e-6)
    assert_allclose(after.bias - before.bias, bias_step, atol=1e-6)
    assert_allclose(after.table[0], table_steps, atol=1e-6)


class NaiveSoma:
    """Every cut as a 0/1 vector. `p` is the weights, then the count table, then the bias."""

    def __init__(self, settings, weights, table, bias):
        self.s, self.n = settings, len(weights)
        self.p = np.concatenate([weights, table, [bias]]).astype(float)
        self.change = np.zeros_like(self.p)
        self.eta, self.alpha = settings.learning_rate, settings.momentum

    def f(self, net):
        return np.clip(net / 10 + 0.5, 0, 1) if self.s.linear_activation else 1 / (1 + np.exp(-net))

    def factor(self, net):
        if self.s.factor == "value":
            return self.f(net)
        return 0.1 if self.s.linear_activation else self.f(net) * (1 - self.f(net))

    def cuts(self, m):
        levels = np.concatenate([[0], np.sort(m)])
        cuts = [(width, m >= at) for width, at in zip(np.diff(levels), levels[1:], strict=True)]
        if self.s.rule == "cutwise":
            cuts.append((1 - m.max(), m > 1))
        for width, cut in cuts:
            used = np.arange(self.n) >= self.n - cut.sum() if self.s.binding == "rank" else cut
            uses = np.concatenate([used, np.arange(self.n + 1) == cut.sum(), [1]]).astype(float)
            yield width, uses, uses @ self.p

    def output(self, m):
        if self.s.rule == "classic":
            return float(self.p[: self.n] @ m + self.p[-1] > 0)
        return sum(width * self.f(net) for width, _, net in self.cuts(m))

    def learn(self, m, error, target=None, hidden=False):
        n, step = self.n, np.zeros_like(self.p)
        if self.s.rule == "classic":
            step[:n], step[-1] = error * m, error
        elif self.s.rule == "cutwise":
            for width, uses, net in self.cuts(m):
                if not (hidden and abs(net) >= 5 and net * error > 0):
                    own_error = error if target is None else target - self.f(net)
                    step += uses * 10 * width * own_error / (m @ m + 9)
            step[n:-1] *= 8
        else:
            step[:n] = sum(error * P * self.factor(net) * uses[:n] for P, uses, net in self.cuts(m))
            step[-1] = error * self.f(self.p[-1])
        step[-1] *= self.s.bias
        self.change = self.eta * step + self.alpha * self.change
        self.p += self.change


def naive_layers(network):
    return [
        [NaiveSoma(network.settings, *row) for row in zip(w, table, bias, strict=True)]
        for w, bias, table in network.layers
    ]


def assert_same_weights(network, layers, tolerance):
    for found, expected in zip(naive_layers(network), layers, strict=True):
        assert_allclose([s.p for s in found], [s.p for s in expected], atol=tolerance)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "choices",
    [
        {"rule": "classic"},
        {"rule": "conventional"},
        {"rule": "conventional", "binding": "input"},
        {"rule": "conventional", "factor": "value"},
        {"rule": "paper"},
        {"rule": "paper", "factor": "value"},
        {"rule": "paper", "binding": "input", "dynamic_rates": False},
        {"rule": "paper", "bias": False, "linear_activation": False},
        {"rule": "cutwise"},
        {"rule": "cutwise", "momentum": 0, "bias": False, "dynamic_rates": True},
    ],
    ids=str,
)
def test_the_kernel_matches_a_naive_reference(graded, choices, seed):
    m, classes = graded(seed, inputs=(3, 7, 30)[seed])
    trainer = Trainer(m, classes, Settings(**choices, weight_low=-1, max_epochs=3, seed=seed))
    [somas], targets = naive_layers(trainer.network), np.eye(3)[classes]
    for _ in range(3):
        for _ in m:
            trainer.advance(1)
            pattern = m[trainer.last_pattern]
            for soma, target in zip(somas, targets[trainer.last_pattern], strict=True):
                soma.learn(pattern, target - soma.output(pattern), target)
        errors = targets - [[soma.output(pattern) for soma in somas] for pattern in m]
        row = {name: column[-1] for name, column in trainer.history.items()}
        assert row["activation_error"] == pytest.approx(errors[targets == 1].max(), abs=1e-4)
        assert row["inactivation_error"] == pytest.approx(sum(errors[targets == 0] ** 2), abs=1e-3)
        assert row["accuracy"] == (trainer.network.predict(m) == classes).mean()
        if trainer.settings.dynamic_rates:  # With three classes, inactive outputs always outnumber.
            for soma, rise in zip(somas, (errors**2).mean(axis=0), strict=True):
                soma.eta, soma.alpha = min(soma.eta + rise, 1), min(soma.alpha + rise, 0.9)
    assert_same_weights(trainer.network, [somas], 1e-3)


@pytest.mark.parametrize(("hidden", "n_classes"), [((5,), 2), ((4,), 3), ((6, 3), 3)])
@pytest.mark.parametrize("seed", range(3))
def test_hidden_layers_follow_finite_differences(hidden, n_classes, seed):
    rng, settings = np.random.default_rng(seed), Settings(hidden=hidden, max_epochs=1)
    m, before = rng.random(4).astype(np.float32), Network.blank(settings, 4, n_classes)
    for layer in before.layers:
        for array in layer:
            array[:] = rng.normal(0, 1.5, array.shape)
    layers = naive_layers(before)

    def outputs(memberships, from_layer):
        for somas in layers[from_layer:]:
            memberships = np.array([soma.output(memberships) for soma in somas])
        return memberships

    signals = [m.astype(float)]
    for somas in layers:
        signals.append(np.array([soma.output(signals[-1]) for soma in somas]))
    top_errors = (before.soma_class == 1) - signals[-1]
    errors = [
        [
            top_errors @ (outputs(signal + nudge, depth) - signals[-1]) / 1e-7
            for nudge in 1e-7 * np.eye(len(signal))
        ]
        for depth, signal in enumerate(signals[1:], 1)
    ]
    for depth, somas in enumerate(layers):
        for soma, error in zip(somas, errors[depth], strict=True):
            soma.learn(signals[depth], error, hidden=depth < len(hidden))

    after = Trainer([m], [1], settings, start=before).run().network
    assert abs(after.layers[0].weights - before.layers[0].weights).max() > 1e-4
    assert_same_weights(after, layers, 1e-5)
