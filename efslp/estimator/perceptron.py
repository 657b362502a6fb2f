"""The network as a scikit-learn classifier."""

import os
import warnings
from typing import Any, Self

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from efslp.datasets.fuzzify import Fuzzifier
from efslp.errors import InputError
from efslp.estimator import saving, streaming
from efslp.estimator.defaults import are_bits, choose_settings, given_settings, looks_exact
from efslp.estimator.weighting import repeated_rows
from efslp.network.model_file import model_bytes, read_model, write_model
from efslp.network.network import Network
from efslp.network.outcome import epochs_text
from efslp.network.rules import Rule
from efslp.network.settings import Settings
from efslp.network.trainer import Trainer

_FLOATS = [np.float64, np.float32]


class _WrongType(InputError, TypeError):
    """scikit-learn's conventions ask for a TypeError where ours ask for an InputError."""


class FuzzyPerceptron(ClassifierMixin, BaseEstimator):
    """The Enhanced Fuzzy Single Layer Perceptron.

    On bits that can be learned exactly, each soma learns its own target until the criteria hold,
    for at most 1,000 epochs. On other data, four somas a class compete for 20 epochs, and a column
    of more than two values becomes four ramps. An argument left at None follows that choice.

    Parameters
    ----------
    rule : "cutwise", "paper", "conventional", "classic", or a function like those in rules.py
    learning_rate, momentum, max_epochs : eta, alpha, and the most epochs to run
    hidden : the sizes of the hidden layers, such as (16,)
    fuzzify : "auto", "none" (X holds memberships), "minmax", "ramps", "triangles" or "grid"
    n_sets : how many ramps or triangles a column gets
    somas_per_class : how many somas compete for a class
    random_state : seeds the first weights and the order of the patterns
    options : any other fields of `efslp.network.settings.Settings`, as a dict

    Attributes
    ----------
    classes_, network_, fuzzifier_ : the labels, the weights, and how X becomes memberships
    converged_ : whether the criteria hold on the training patterns
    stop_reason_, summary_ : why training stopped, as a keyword and as a sentence
    n_epochs_ (or n_iter_), history_ : the epochs run, and each one's errors, accuracy and rates
    extra_ : a dict of your own JSON data, which `save` and `load` keep
    """

    fuzzifier_: Fuzzifier

    def __init__(
        self,
        rule: str | Rule = Settings.rule,
        *,
        learning_rate: float = Settings.learning_rate,
        momentum: float | None = None,
        max_epochs: int | None = None,
        hidden: tuple[int, ...] = (),
        fuzzify: str = "auto",
        n_sets: int | None = None,
        somas_per_class: int | None = None,
        random_state: int | np.random.RandomState | None = Settings.seed,
        options: dict[str, Any] | None = None,
    ) -> None:
        self.rule = rule
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.max_epochs = max_epochs
        self.hidden = hidden
        self.fuzzify = fuzzify
        self.n_sets = n_sets
        self.somas_per_class = somas_per_class
        self.random_state = random_state
        self.options = options

    @classmethod
    def from_settings(
        cls, settings: Settings, fuzzify: str = "none", n_sets: int | None = None
    ) -> Self:
        """An unfitted estimator that trains with exactly these settings."""
        options = vars(settings.resolved()).copy()
        named = {name: options.pop(name) for name in cls._get_param_names() if name in options}
        seed = options.pop("seed")
        return cls(**named, fuzzify=fuzzify, n_sets=n_sets, random_state=seed, options=options)

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """A row of weight 2 counts as two rows."""
        return self.finish(self.start(X, y, sample_weight=sample_weight).run())._warn_if_diverged()

    def start(
        self,
        X: ArrayLike,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        initial: Network | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Trainer:
        """The first half of `fit`: a trainer to advance, or to watch, and hand to `finish`."""
        self.__dict__.pop("network_", None)
        inputs, labels = self._checked(X, y, reset=True)
        inputs, labels = repeated_rows(inputs, labels, sample_weight)
        settings = self._prepare(inputs, labels, labels if classes is None else classes)
        self.n_rows_seen_ = len(inputs)
        indices = self._indices(labels)
        return Trainer(self.fuzzifier_(inputs), indices, settings, len(self.classes_), initial)

    def finish(self, trainer: Trainer) -> Self:
        """Take over the trainer's network as it stands."""
        self.network_, self.mean_ = trainer.network.copy(), trainer.mean
        self.n_epochs_, self.stop_reason_ = trainer.epochs, trainer.stop_reason or "stopped"
        self.summary_ = trainer.summary()
        columns = trainer.history
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        self.history_ = [dict(zip(columns, row, strict=True)) for row in rows]
        return self

    def partial_fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Learn one epoch of these rows. The first call needs all the `classes`."""
        first = not self.__sklearn_is_fitted__()
        if first and classes is None:
            raise InputError("classes must be passed on the first call to partial_fit")
        if not first and classes is not None and set(np.unique(classes)) != set(self.classes_):
            raise InputError("classes differs from what the earlier training was given")
        inputs, labels = self._checked(X, y, reset=first)
        inputs, labels = repeated_rows(inputs, labels, sample_weight)
        if not first and self._took_bits() and not are_bits(inputs):
            streaming.check_may_start_again(self.n_rows_seen_)
            first, classes = True, self.classes_
        if first:
            settings, start = self._prepare(inputs, labels, classes, is_stream=True), None
            self.n_rows_seen_, self.n_epochs_, self.history_, self.mean_ = 0, 0, [], np.zeros(1)
        else:
            settings, start = self.network_.settings, self.network_
        seen, epochs, history = self.n_rows_seen_, self.n_epochs_, self.history_
        step = streaming.for_one_epoch(settings, given_settings(self.get_params()), seen)
        indices = self._indices(labels)
        if not first:
            self.fuzzifier_ = self.fuzzifier_.updated(inputs, seen)
        memberships = self.fuzzified(inputs)
        mean = (self.mean_ * seen + memberships.sum(axis=0)) / (seen + len(inputs))
        self.finish(Trainer(memberships, indices, step, len(self.classes_), start, mean).run())
        self.n_rows_seen_ = seen + len(inputs)
        self.n_epochs_ += epochs
        history.extend(row | {"epoch": self.n_epochs_} for row in self.history_)
        self.history_ = history
        self.summary_ = self.summary_.replace("1 epoch", epochs_text(self.n_epochs_), 1)
        return self._warn_if_diverged()

    @property
    def n_iter_(self) -> int:
        return self.n_epochs_

    @property
    def converged_(self) -> bool:
        return self.stop_reason_ == "converged"

    def memberships(self, X: ArrayLike) -> ndarray:
        """X as the network sees it."""
        return self.fuzzified(self._checked(X, reset=False))

    def fuzzified(self, inputs: ndarray) -> ndarray:
        """`memberships` for an array that is known to fit."""
        if self._took_bits():
            inputs = inputs.clip(0, 1)  # Columns of 0 and 1 end at their range, like any other.
        return self.fuzzifier_(inputs)

    def predict(self, X: ArrayLike) -> ndarray:
        check_is_fitted(self)
        return self.classes_[self.network_.predict(self.memberships(X))]

    def predict_proba(self, X: ArrayLike) -> ndarray:
        """Each class's share of the somas' response. It ranks well, but is not calibrated."""
        check_is_fitted(self)
        return self.network_.probabilities(self.memberships(X))

    def save(self, path: str | os.PathLike) -> None:
        write_model(path, saving.KIND, *saving.pack(self))

    def to_bytes(self) -> bytes:
        return model_bytes(saving.KIND, *saving.pack(self))

    @classmethod
    def load(cls, source: str | os.PathLike | bytes) -> Self:
        net = cls()
        saving.unpack(net, *read_model(source, saving.KIND))
        return net

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "network_")

    def _took_bits(self) -> bool:
        """Whether "auto" found only 0 and 1, and so left the columns as they are."""
        return self.fuzzify == "auto" and self.fuzzifier_.kind == "none"

    def _warn_if_diverged(self) -> Self:
        if self.stop_reason_ == "diverged":
            warnings.warn(self.summary_, ConvergenceWarning, stacklevel=3)
        return self

    def _checked(self, *data: ArrayLike, reset: bool) -> Any:
        try:
            checked = validate_data(self, *data, reset=reset, dtype=_FLOATS)
            if len(data) == 2:
                check_classification_targets(checked[1])
        except ValueError as error:
            raise InputError(str(error)) from error
        except TypeError as error:
            raise _WrongType(str(error)) from error
        return checked

    def _prepare(
        self, inputs: ndarray, labels: ndarray, classes: Any, is_stream: bool = False
    ) -> Settings:
        """Settle what depends on the data: the classes, the fuzzifying and the defaults."""
        self.classes_ = np.unique(classes)
        if len(self.classes_) < 2:
            raise InputError("there is only one class, so there is nothing to tell apart")
        zero_one = are_bits(inputs)
        kind = self.fuzzify if self.fuzzify != "auto" else "none" if zero_one else "ramps"
        self.fuzzifier_ = Fuzzifier.fit(inputs, kind, self.n_sets)
        if is_stream:  # A few rows cannot show that a column holds only two values.
            self.fuzzifier_.crisp[:] = False
        self.extra_: dict[str, Any] = {}
        seed: Any = self.random_state
        if seed is None or isinstance(seed, np.random.RandomState):
            seed = check_random_state(seed).randint(2**31 - 1)
        crisp = zero_one or bool(self.fuzzifier_.crisp.all())
        low = self.fuzzifier_.low.astype(inputs.dtype)
        exact = crisp and looks_exact(inputs > low, self._indices(labels))
        given = given_settings(self.get_params() | {"seed": seed})
        return choose_settings(given, exact, inputs.shape[1])

    def _indices(self, labels: ndarray) -> ndarray:
        if not np.isin(labels, self.classes_).all():
            raise InputError("y holds a label that is not among the classes")
        return np.searchsorted(self.classes_, labels)
