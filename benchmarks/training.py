"""Time and score `FuzzyPerceptron` beside scikit-learn's classifiers, on one thread."""

import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Perceptron
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from threadpoolctl import threadpool_limits

from benchmarks.table import Row, cpu_seconds, show
from efslp import FuzzyPerceptron
from efslp.datasets.bundled import BUNDLED, bundled
from efslp.datasets.points import SHAPES, points

EPOCHS = 3


@threadpool_limits.wrap(1)
def rows() -> list[Row]:
    """CPU seconds of whole fits, input checks included, once the loops are compiled."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        large = [_epoch(100_000, 512, 36, crisp) for crisp in (False, True)]
        return [_digits(), _epoch(2_000, 64, 10, crisp=False), *large]


def _epoch(n: int, n_inputs: int, n_classes: int, crisp: bool) -> Row:
    """Each class is a random pattern under heavy noise. A further tenth is held out."""
    rng = np.random.default_rng(0)
    y = rng.integers(0, n_classes, n + n // 10)
    centres = 0.5 + 3.4 / n_inputs**0.5 * (rng.random((n_classes, n_inputs), np.float32) - 0.5)
    X = (centres[y] + 0.25 * rng.standard_normal((len(y), n_inputs), np.float32)).clip(0, 1)
    X = X.round() if crisp else X
    ours = FuzzyPerceptron(fuzzify="none", somas_per_class=1, max_epochs=EPOCHS)
    peer = Perceptron(max_iter=EPOCHS, tol=None)
    seconds = [
        _seconds(model, X[:n], y[:n], 1 + (n < 10**4) * 4) / EPOCHS for model in (ours, peer)
    ]
    right = [f"{model.score(X[n:], y[n:]):.1%} held out" for model in (ours, peer)]
    size = f"{n:,} x {n_inputs} {'bits' if crisp else 'memberships'} x {n_classes} classes"
    wanted = 3 if n >= 100_000 else None
    return Row(
        f"an epoch, {size} ({right[0]})", seconds[0], f"Perceptron ({right[1]})", seconds[1], wanted
    )


def _digits() -> Row:
    data = bundled("handwritten digits")
    ours = _seconds(FuzzyPerceptron(), data.inputs, data.classes, 5)
    peer = _seconds(_mlp(StandardScaler), data.inputs, data.classes, 3)
    return Row("default fit, 8x8 handwritten digits", ours, "MLPClassifier", peer, 10)


def _seconds(model: Any, X: np.ndarray, y: np.ndarray, repeat: int) -> float:
    return cpu_seconds(lambda: model.fit(X, y), repeat)


def _mlp(scaler: type) -> Any:
    return make_pipeline(scaler(), MLPClassifier(random_state=0))


@threadpool_limits.wrap(1)
def table_accuracies() -> dict[str, dict[str, float]]:
    """Five-fold accuracy on the bundled tables, over ten shuffles."""
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=10, random_state=0)
    models = {
        "FuzzyPerceptron": FuzzyPerceptron(),
        "MLPClassifier, min-max inputs": _mlp(MinMaxScaler),
        "MLPClassifier, standardised inputs": _mlp(StandardScaler),
    }
    tables = {name: bundled(name) for name in BUNDLED}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return {
            label: {
                name: cross_val_score(model, data.inputs, data.classes, cv=folds).mean()
                for name, data in tables.items()
            }
            for label, model in models.items()
        }


def point_accuracies() -> dict[str, dict[str, float]]:
    """Held-out accuracy on 400 points, 30% of them held out, over ten seeds."""
    models = {
        "one layer, fuzzy grid": FuzzyPerceptron(fuzzify="grid"),
        "hidden=(16,), two memberships": FuzzyPerceptron(fuzzify="none", hidden=(16,)),
    }

    def accuracy(model: FuzzyPerceptron, shape: str, seed: int) -> float:
        train, test = points(shape, seed=seed).split(0.3, seed)
        return model.fit(train.inputs, train.classes).score(test.inputs, test.classes)

    return {
        label: {shape: np.mean([accuracy(model, shape, s) for s in range(10)]) for shape in SHAPES}
        for label, model in models.items()
    }


def main() -> None:
    show(rows())
    for label, scores in (table_accuracies() | point_accuracies()).items():
        listed = ", ".join(f"{name} {score:.1%}" for name, score in scores.items())
        print(f"{label}: {listed}; mean {np.mean(list(scores.values())):.2%}")
