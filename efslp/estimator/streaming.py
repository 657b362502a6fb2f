"""What `partial_fit` does differently, since it never knows which rows are the last."""

from dataclasses import replace
from typing import Any

from efslp.errors import InputError
from efslp.network.settings import RANGES, Settings

_STEADY_ROWS = 50
_MOST_FORGOTTEN = 20  # So few rows may hold only 0 and 1 by chance.


def for_one_epoch(settings: Settings, given: dict[str, Any], rows_seen: int) -> Settings:
    """With no last epoch to anneal towards, the rate of `cutwise` falls with the rows seen."""
    step = replace(settings, rule=given["rule"], learning_rate=given["learning_rate"])
    slowing = (1 + rows_seen / _STEADY_ROWS) ** 0.5 if step.rule == "cutwise" else 1
    rate = max(step.learning_rate / slowing, RANGES["learning_rate"][0])
    seed = (step.seed + 1) % 2**32
    return replace(step, learning_rate=rate, max_epochs=1, anneal=False, seed=seed)


def check_may_start_again(rows_seen: int) -> None:
    """A network that was built for bits must start again when other values come."""
    if rows_seen > _MOST_FORGOTTEN:
        raise InputError(
            "the earlier rows held only 0 and 1, so the network was built for bits, but these "
            "hold other values: start again with fuzzify='ramps'"
        )
