"""Watch a network learn: `watch_training` for an estimator, `play` for any trainers."""

from efslp.player.run import Run
from efslp.ui.player.component import play
from efslp.ui.player.estimators import watch_training

__all__ = ["Run", "play", "watch_training"]
