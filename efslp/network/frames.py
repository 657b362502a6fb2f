"""Snapshots of a run, for the player."""

import math
import time
from dataclasses import dataclass

from numpy import ndarray

from efslp.network.learner import Errors
from efslp.network.network import Network
from efslp.network.trainer import Trainer

SMALL_BENCHMARK = 32  # patterns; these go pattern by pattern for several epochs
DETAILED_FRAMES, _FEWEST_DETAILED = 320, 8
_DETAIL_WORK = 2_000_000_000  # weights met in measuring the first epoch's frames
_PATTERN_WORK = 4000  # what any pattern costs, counted in weights


@dataclass(frozen=True, eq=False)
class Frame:
    seen: int  # patterns learned so far
    epoch: float  # seen / patterns
    pattern: int | None  # the one just learned, while frames go pattern by pattern
    network: Network  # a copy
    errors: Errors
    learning_rates: ndarray  # [output soma], as used on the last pattern
    momenta: ndarray


class Recorder:
    """Advances a trainer from frame to frame, and keeps none of them.

    The first epoch starts pattern by pattern, where most is learned, and then spreads out. Then
    comes every epoch, then ever fewer: a million epochs make about 1,400 frames.
    Runs on the same patterns have their frames at the same moments.
    """

    def __init__(self, trainer: Trainer) -> None:
        self.trainer = trainer
        self._last: int | None = None
        n, n_inputs = trainer.memberships.shape
        pattern_work = n_inputs * trainer.network.n_classes + _PATTERN_WORK
        affordable = _DETAIL_WORK // (len(trainer.learner.sample) * pattern_work)
        self._spacing = _spacing(n, min(DETAILED_FRAMES, max(_FEWEST_DETAILED, affordable)))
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
            return min(self._last + max(1, int(self._last * self._spacing)), self._detail_until)
        epoch = self._last // self.trainer.n_patterns
        return (epoch + max(1, epoch // 100)) * self.trainer.n_patterns

    def _frame(self) -> Frame:
        trainer = self.trainer
        within_epoch = trainer.seen % trainer.n_patterns > 0
        may_estimate = within_epoch or trainer.learner.measures_epochs_quickly
        rates, momenta = trainer.learner.rates(trainer.seen)
        return Frame(
            seen=trainer.seen,
            epoch=trainer.seen / trainer.n_patterns,
            pattern=trainer.last_pattern if trainer.seen - 1 == self._last else None,
            network=trainer.network.copy(),
            errors=trainer.learner.errors(quickly=may_estimate and not trainer.stop_reason),
            learning_rates=rates,
            momenta=momenta,
        )


def _spacing(n_patterns: int, n_frames: int) -> float:
    """The share of the patterns seen that passes before the next frame, to make so many frames."""
    if n_patterns <= n_frames:
        return 0
    spacing = 1 / n_frames
    # Frames go pattern by pattern up to 2 / spacing, and then grow by 1 + spacing each.
    while 2 / spacing + math.log(n_patterns * spacing / 2 + 1) / math.log1p(spacing) > n_frames:
        spacing *= 1.1
    return spacing
