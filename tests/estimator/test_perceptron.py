from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from efslp import FuzzyPerceptron, InputError
from efslp.datasets.bundled import BUNDLED, bundled
from efslp.datasets.logic import parity, xor
from efslp.datasets.plate_digits import plate_digits
from efslp.datasets.points import points
from efslp.network.model_file import model_bytes, read_model
from efslp.network.settings import Settings

VERSION_1 = Path(__file__).parents[1] / "data" / "iris-version-1.safetensors"
IRIS = load_iris(as_frame=True)
SPECIES = IRIS.target_names[IRIS.target]
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)


@parametrize_with_checks([FuzzyPerceptron()])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize("arguments", [{}, {"fuzzify": "none", "somas_per_class": 1}])
def test_xor_converges(arguments):
    net = FuzzyPerceptron(**arguments).fit(xor().inputs, ["no", "yes", "yes", "no"])
    assert net.predict([[1, 0], [1, 1]]).tolist() == ["yes", "no"]
    assert net.converged_ and len(net.history_) == net.n_epochs_ <= 2


def test_wide_bits_compete_unless_they_can_be_learned_exactly():
    rng = np.random.default_rng(0)
    bits = rng.integers(0, 2, (2000, 16))
    assert FuzzyPerceptron().fit(bits, bits.sum(axis=1) % 2).converged_
    noisy = FuzzyPerceptron().fit(bits, bits[:, 0] ^ (rng.random(2000) < 0.1))
    assert noisy.stop_reason_ == "finished" and not noisy.converged_
    assert noisy.score(bits, bits[:, 0]) > 0.98


def test_xor_is_xor_whatever_its_two_values_are():
    inputs = xor().inputs * [2, 5] - 1
    net = FuzzyPerceptron().fit(inputs, xor().classes)
    assert net.converged_ and net.score(inputs, xor().classes) == 1


@pytest.mark.parametrize("label", [0, 1])
def test_rows_of_zeros_are_learned_too(label):
    labels = np.repeat([label, 1 - label, label], [45, 50, 5])
    net = FuzzyPerceptron().fit([[0]] * 50 + [[1]] * 50, labels)
    assert net.predict([[0], [1]]).tolist() == [label, 1 - label]


def test_skewed_columns_are_learned():
    inputs = np.random.default_rng(0).lognormal(0, 2, (1000, 4))
    labels = (inputs[:, 0] > 1.5) & (inputs[:, 1] > 0.5)
    assert cross_val_score(FuzzyPerceptron(), inputs, labels, cv=FOLDS).mean() > 0.93


def test_accuracy_on_the_bundled_tables():
    scores = [
        cross_val_score(FuzzyPerceptron(), data.inputs, data.classes, cv=FOLDS).mean()
        for data in map(bundled, BUNDLED)
    ]
    assert np.mean(scores) >= 0.965


@pytest.mark.parametrize(("shape", "least"), [("moons", 0.98), ("circles", 0.98), ("spiral", 0.95)])
@pytest.mark.parametrize("seed", range(3))
def test_one_layer_on_a_fuzzy_grid_separates_points(shape, least, seed):
    train, test = points(shape, seed=seed).split(0.3, seed)
    net = FuzzyPerceptron(fuzzify="grid").fit(train.inputs, train.classes)
    assert net.score(test.inputs, test.classes) >= least


def test_a_hidden_layer_separates_moons_from_plain_memberships():
    train, test = points("moons").split(0.3)
    net = FuzzyPerceptron(fuzzify="none", hidden=(16,)).fit(train.inputs, train.classes)
    assert net.score(test.inputs, test.classes) >= 0.96


def test_a_grid_search_over_a_pipeline_gives_a_model_that_saves():
    grid = {"fuzzyperceptron__somas_per_class": np.array([1, 3])}
    search = GridSearchCV(make_pipeline(StandardScaler(), FuzzyPerceptron()), grid, cv=FOLDS)
    assert search.fit(IRIS.data, SPECIES).best_score_ > 0.93
    best = search.best_estimator_[-1]
    assert FuzzyPerceptron.load(best.to_bytes()).get_params() == best.get_params()


@pytest.mark.parametrize("batch", [1, 30])
def test_partial_fit_learns_from_a_stream(batch):
    train, test = bundled("wine").split(0.3)
    net, order = FuzzyPerceptron(), np.random.default_rng(0).permutation(len(train.classes))
    batches = np.array_split(order, len(order) // batch) * 3
    for rows in batches:
        net.partial_fit(train.inputs[rows], train.classes[rows], classes=[0, 1, 2])
    assert net.score(test.inputs, test.classes) > 0.92
    assert [row["epoch"] for row in net.history_] == list(range(1, len(batches) + 1))
    with pytest.raises(InputError, match="not among the classes"):
        net.partial_fit(train.inputs[:1], [7])


def test_a_run_can_be_finished_early():
    net = FuzzyPerceptron()
    trainer = net.start(IRIS.data, SPECIES)
    trainer.advance(150)
    assert net.finish(trainer).summary_.startswith("Stopped after 1 epoch.")
    assert net.stop_reason_ == "stopped" and net.score(IRIS.data, SPECIES) > 0.8


def test_from_settings_trains_with_exactly_those():
    settings, data = Settings("paper", momentum=0.3, weight_low=-1, seed=5), parity(3)
    net = FuzzyPerceptron.from_settings(settings).fit(data.inputs, data.classes)
    assert net.network_.settings == settings.resolved()


@pytest.mark.parametrize(
    ("arguments", "labels"),
    [
        ({}, SPECIES),
        ({"hidden": (20, 3), "max_epochs": 5}, SPECIES.astype(object)),
        ({"rule": "paper", "fuzzify": "triangles"}, IRIS.target > 0),
        ({"rule": "classic", "random_state": np.random.RandomState(0)}, IRIS.target * 2.0),
    ],
)
def test_a_loaded_model_is_the_saved_one(tmp_path, arguments, labels):
    net = FuzzyPerceptron(**arguments).fit(IRIS.data, labels)
    net.extra_ = {"units": ["cm"]}
    net.save(tmp_path / "model")
    loaded = FuzzyPerceptron.load(tmp_path / "model")
    assert_array_equal(loaded.predict(IRIS.data), net.predict(IRIS.data), strict=True)
    assert_array_equal(loaded.predict_proba(IRIS.data), net.predict_proba(IRIS.data))
    assert (loaded.history_, loaded.extra_) == (net.history_, net.extra_)
    assert loaded.to_bytes() == net.to_bytes()
    for model in net, loaded:
        model.partial_fit(IRIS.data, labels)
    assert_array_equal(loaded.network_.weights, net.network_.weights)


def test_a_version_1_file_still_opens():
    net = FuzzyPerceptron.load(VERSION_1)
    assert net.predict(IRIS.data.iloc[[0, 140]]).tolist() == ["setosa", "virginica"]
    expected = [[0.02633, 0.6188, 0.35486]]
    assert_allclose(net.predict_proba(IRIS.data.iloc[[70]]), expected, atol=1e-5)
    assert net.extra_ == {"note": "iris"}


def test_a_file_whose_parts_do_not_fit_is_refused():
    metadata, arrays = read_model(VERSION_1, "perceptron")
    files = [(metadata, arrays | {name: array[:-1]}) for name, array in arrays.items()]
    files = [file for file in files if len(file[1]["history"]) == 5]
    files += [(metadata | {name: None}, arrays) for name in ("classes", "settings", "fuzzify")]
    files += [(metadata | {"columns": ["one"]}, arrays)]
    for file in files:
        with pytest.raises(InputError, match="damaged"):
            FuzzyPerceptron.load(model_bytes("perceptron", *file))


@pytest.mark.parametrize(
    ("arguments", "labels", "cause"),
    [
        ({}, np.zeros(150), "one class"),
        ({}, SPECIES[:-1], "inconsistent"),
        ({"fuzzify": "none"}, SPECIES, "from 0 to 1"),
        ({"fuzzify": "grid"}, SPECIES, "two columns"),
        ({"learning_rate": None}, SPECIES, "learning_rate"),
        ({"hidden": np.array([3, 3])}, SPECIES, "layer sizes"),
        ({"options": {"colour": 1}}, SPECIES, "options"),
        ({"rule": "paper", "somas_per_class": 2}, SPECIES, "cutwise"),
    ],
)
def test_bad_input_names_its_cause(arguments, labels, cause):
    with pytest.raises(InputError, match=cause):
        FuzzyPerceptron(**arguments).fit(IRIS.data, labels)


def test_a_wide_and_deep_stack_learns_from_its_default_weights():
    wine = bundled("wine")
    net = FuzzyPerceptron(hidden=(32, 16, 16), max_epochs=30).fit(wine.inputs, wine.classes)
    assert net.score(wine.inputs, wine.classes) > 0.95


def test_one_number_is_one_hidden_layer():
    net = FuzzyPerceptron(hidden=5, max_epochs=2).fit(IRIS.data, SPECIES)
    assert FuzzyPerceptron.load(net.to_bytes()).network_.settings.hidden == (5,)


def test_the_summary_counts_every_partial_fit():
    net = FuzzyPerceptron()
    for _ in range(12):
        net.partial_fit(xor().inputs, xor().classes, classes=[0, 1])
    assert net.summary_.startswith("Converged after 12 epochs")


def test_a_deep_stack_on_a_thousand_pixels_reads_new_typefaces():
    train, test = plate_digits().split(0.2)
    net = FuzzyPerceptron(hidden=(16, 8)).fit(train.inputs, train.classes)
    assert net.score(test.inputs, test.classes) > 0.8


@pytest.mark.parametrize(("rows", "least"), [(5000, 0.98), (60_000, 0.99)])
def test_a_straight_line_is_learned(rows, least):
    X = np.random.default_rng(0).normal(size=(rows + 5000, 15))
    y = X[:, 0] + X[:, 1] > 0
    assert FuzzyPerceptron().fit(X[:rows], y[:rows]).score(X[rows:], y[rows:]) >= least


def test_a_diverged_fit_warns():
    wine = bundled("wine")
    with pytest.warns(ConvergenceWarning, match="Diverged"):
        net = FuzzyPerceptron(hidden=16, momentum=1.2).fit(wine.inputs, wine.classes)
    assert net.n_iter_ == net.n_epochs_ < 200


@pytest.mark.parametrize("heavy", [4, 0.004, 4e9])
def test_the_heavier_rows_win(heavy):
    X, y = [[0.0], [0.0], [0.0], [1.0], [2.0]] * 20, [0, 0, 1, 0, 0] * 20
    weights = np.where(y, heavy, heavy / 4)
    assert FuzzyPerceptron().fit(X, y).predict([[0]]) == 0
    assert FuzzyPerceptron().fit(X, y, sample_weight=weights).predict([[0]]) == 1


def test_sparse_input_is_an_input_error():
    with pytest.raises(InputError, match="Sparse"):
        FuzzyPerceptron().fit(csr_array(xor().inputs), xor().classes)


def test_a_version_1_model_keeps_its_rule_and_its_answers():
    net = FuzzyPerceptron.load(VERSION_1.with_name("iris-paper-version-1.safetensors"))
    X, y = IRIS.data.to_numpy(), IRIS.target
    assert np.bincount(net.predict(X)).tolist() == [51, 11, 88]
    assert not net.network_.settings.net_breaks_ties
    net = FuzzyPerceptron.load(net.to_bytes())
    assert net.partial_fit(X, y).network_.settings.factor == "value"
    assert net.fit(X, y).network_.settings.factor == "value"
