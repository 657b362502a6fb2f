"""Snapshots of a run, for the player."""

import time
from dataclasses import dataclass

from numpy import ndarray

from efslp.network.learners import Competition, Errors
from efslp.network.network import Network
from efslp.network.trainer import Trainer

SMALL_BENCHMARK = 32  # patterns; these go pattern by pattern for several epochs
DETAILED_FRAMES = 320
_DETAIL_WORK = 2_000_000_000  # weights met in measuring the first epoch's frames
_MOST_MEASURED = 1000  # patterns, in a frame of competing somas before the last
_PATTERN_WORK = 4000  # what any pattern costs, counted in weights


@dataclass(frozen=True, eq=False)
class Frame:
    seen: int  # patterns learned so far
    epoch: float  # seen / patterns
    pattern: int | None  # the one just learned, while frames go pattern by pattern
    network: Network  # a copy
    errors: Errors
    learning_rates: ndarray  # [output soma]
    momenta: ndarray


class Recorder:
    """Advances a trainer from frame to frame, and keeps none of them.

    The first epoch is shown in detail, then every epoch, then ever fewer: a million epochs make
    about 1,400 frames. Runs on the same patterns have their frames at the same moments.
    """

    def __init__(self, trainer: Trainer) -> None:
        self.trainer = trainer
        self._last: int | None = None
        n, n_inputs = trainer.memberships.shape
        self._every = -(-n // _MOST_MEASURED) if trainer.settings.competing else 1
        work = -(-n // self._every) * (n_inputs * trainer.network.n_classes + _PATTERN_WORK)
        self._stride = -(-n // min(DETAILED_FRAMES, max(4, _DETAIL_WORK // work)))
        self._detail_until = DETAILED_FRAMES // n * n if n <= SMALL_BENCHMARK else n

    @property
    def done(self) -> bool:
        """The run has ended, and its last frame has been taken."""
        return self.trainer.stop_reason is not None and self._last == self.trainer.seen

    def take(self, count: int = 15, seconds: float = 0.1) -> list[Frame]:
        """The next frames: `count` of them, or as many as about `seconds` allow, perhaps none."""
        trainer, deadline = self.trainer, time.monotonic() + seconds
        frames: list[Frame] = []
        while len(frames) < count and not self.done:
            due = self._next_moment()
            if trainer.seen < due:
                trainer.advance(due - trainer.seen)
            if trainer.seen >= due or trainer.stop_reason:
                frames.append(self._frame())
                self._last = trainer.seen
            if time.monotonic() > deadline:
                break
        return frames

    def _next_moment(self) -> int:
        if self._last is None:
            return 0
        if self._last < self._detail_until:
            return min(self._last + self._stride, self._detail_until)
        epoch = self._last // self.trainer.n_patterns
        return (epoch + max(1, epoch // 100)) * self.trainer.n_patterns

    def _frame(self) -> Frame:
        trainer = self.trainer
        settings, epoch = trainer.settings, trainer.seen / trainer.n_patterns
        learner = trainer.learner
        rates, momenta = learner.rates()
        cooling = (1 - epoch / settings.max_epochs) ** 2 if settings.anneal else 1
        if isinstance(learner, Competition) and not trainer.stop_reason:
            errors = learner.errors(self._every)
        else:
            errors = learner.errors()
        return Frame(
            seen=trainer.seen,
            epoch=epoch,
            pattern=trainer.last_pattern if trainer.seen - 1 == self._last else None,
            network=trainer.network.copy(),
            errors=errors,
            learning_rates=rates * cooling,
            momenta=momenta,
        )
