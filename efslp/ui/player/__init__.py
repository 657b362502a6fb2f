"""Watch a network learn: `watch_training` for an estimator, `play` for any trainers."""

from efslp.ui.player.component import play
from efslp.ui.player.estimators import watch_training
from efslp.ui.player.run import Plane, Run

__all__ = ["Plane", "Run", "play", "watch_training"]
