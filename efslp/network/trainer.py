"""A training run that its caller advances, a slice at a time."""

import numpy as np
from numpy import ndarray

from efslp.errors import InputError
from efslp.network.competing import Competition
from efslp.network.kernel.loop import CONVERGED, RUNNING
from efslp.network.learner import TRACE_COLUMNS, Learner
from efslp.network.network import Network
from efslp.network.outcome import describe
from efslp.network.own_targets import OwnTargets
from efslp.network.settings import MAX_MEMBERSHIPS, Settings

HISTORY_COLUMNS = ("epoch", *TRACE_COLUMNS)
MAX_HISTORY = 10_000  # rows; a longer run keeps every second epoch, then every fourth, and so on
_SLICE_WORK = 20_000_000  # weights met in one call of the kernel: some hundredths of a second


class Trainer:
    """Trains a network on `memberships` [pattern, input] and their `classes`, counted from 0.

    `start` gives the first weights, and is left unchanged. Competing somas centre their inputs on
    `mean`, by default that of these patterns. `stop_reason` is None while there is more to do, then
    "converged", "finished" (a planned run of competing somas), "epoch limit", "diverged" or
    "stopped".
    """

    def __init__(
        self,
        memberships: ndarray,
        classes: ndarray,
        settings: Settings,
        n_classes: int | None = None,
        start: Network | None = None,
        mean: ndarray | None = None,
    ) -> None:
        self.memberships, self.classes = np.asarray(memberships), np.asarray(classes, np.int64)
        self.n_patterns = len(self.classes)
        if self.memberships.ndim != 2 or not 0 < self.n_patterns == len(self.memberships):
            raise InputError("training needs at least one pattern, and one class for each")
        n_classes = n_classes or (start.n_classes if start else max(2, int(self.classes.max()) + 1))
        if self.classes.min() < 0 or self.classes.max() >= n_classes:
            raise InputError(f"classes must be numbered from 0 to {n_classes - 1}")
        self.network = Network.blank(settings, self.memberships.shape[1], n_classes)
        self.settings = self.network.settings
        if self.n_patterns * max(self.network.weights.shape) > MAX_MEMBERSHIPS:
            raise InputError(f"the patterns pass the limit of {MAX_MEMBERSHIPS:,} memberships")

        self._rng = np.random.default_rng(settings.seed)
        if start is None:
            self.network.randomise(self._rng)
        else:
            _copy_weights(start, self.network)
        task = self.network, self.network.bound(self.memberships), self.classes
        self.learner: Learner = (
            Competition(*task, mean, start is None) if settings.competing else OwnTargets(*task)
        )

        self.seen = 0  # patterns shown so far
        self.last_pattern: int | None = None
        self.stop_reason: str | None = None
        self._queue = np.empty(0, np.int64)
        self._history = np.empty((0, len(HISTORY_COLUMNS)))
        self._history_stride = 1

    @property
    def epochs(self) -> int:
        """How many epochs are complete."""
        return self.seen // self.n_patterns

    @property
    def mean(self) -> ndarray:
        return self.learner.mean

    @property
    def converged(self) -> bool:
        return self.stop_reason == "converged"

    @property
    def history(self) -> dict[str, ndarray]:
        """A column for each of HISTORY_COLUMNS, and a row an epoch."""
        columns = dict(zip(HISTORY_COLUMNS, self._history.T, strict=True))
        return columns | {"epoch": columns["epoch"].astype(int)}

    def advance(self, patterns: int | None = None) -> None:
        """Learn one short slice, of at most this many patterns."""
        if self.stop_reason:
            return
        planned = self.settings.max_epochs * self.n_patterns
        longest = max(1, _SLICE_WORK // self.learner.work_per_pattern)
        # Slices start small, so that a quick run does not pay for shuffling epochs it never sees.
        size = min(patterns or max(self.n_patterns, 512, self.seen), longest, planned - self.seen)
        self._fill_queue(size)
        first_epoch = self.epochs + 1
        seen, state, trace = self.learner.learn(self._queue[:size], self.seen)
        self.last_pattern = int(self._queue[seen - self.seen - 1])
        self._queue, self.seen = self._queue[seen - self.seen :], seen
        self._record(first_epoch, trace)
        if state != RUNNING:
            self.stop_reason = "converged" if state == CONVERGED else "diverged"
        elif seen == planned:
            self.stop_reason = self.learner.reason_at_limit

    def run(self) -> Trainer:
        """Train to the end."""
        while not self.stop_reason:
            self.advance()
        return self

    def stop(self) -> None:
        """End the run here, and keep the network as it is."""
        self.stop_reason = self.stop_reason or "stopped"

    def summary(self) -> str:
        """Why the run stopped and, if it did not converge, what is still wrong."""
        reason = self.stop_reason or "stopped"
        return describe(reason, self.epochs, self.learner)

    def _fill_queue(self, size: int) -> None:
        if len(self._queue) < size:
            epochs = -((len(self._queue) - size) // self.n_patterns)
            orders = np.tile(self.learner.order, (epochs, 1))
            if self.settings.rule == "cutwise":
                orders = self._rng.permuted(orders, axis=1)
            self._queue = np.concatenate([self._queue, orders.ravel()])

    def _record(self, first_epoch: int, trace: ndarray) -> None:
        if len(trace) == 0:
            return
        rows = np.column_stack([first_epoch + np.arange(len(trace)), trace])
        self._history = np.concatenate([self._history, rows])
        epochs = self._history[:, 0].astype(int)
        while epochs[-1] > MAX_HISTORY * self._history_stride:
            self._history_stride *= 2
        if self._history_stride > 1:
            kept = (epochs % self._history_stride == 0) | (epochs == epochs[-1])
            self._history = self._history[kept]


def _copy_weights(source: Network, target: Network) -> None:
    shapes = [[layer.weights.shape for layer in network.layers] for network in (source, target)]
    if shapes[0] != shapes[1]:
        raise InputError("the starting weights do not fit these inputs, classes and settings")
    target.weights[:], target.bias[:] = source.weights, source.bias
    target.table[:] = source.table * target.has_table
