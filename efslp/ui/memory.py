"""The memory that all visitors share: heavy jobs take turns, and what is kept has a budget."""

import gc
import threading
from typing import Any
from weakref import WeakKeyDictionary

from efslp.errors import InputError
from efslp.ui.patches import uploaded_bytes

# The rest of 2 GB is for the program, and the photo or table being opened.
SHARED_BYTES = 1000 * 2**20
NO_ROOM = "The server's memory is full. Try again in a minute, or with fewer or smaller files."

# Each of these jobs takes hundreds of MB for a moment, so the server does one of a kind at a time.
photo_turn, teaching_turn, table_turn = threading.Lock(), threading.Lock(), threading.Lock()

# The work of visitors who have gone, longest gone first. It gives way when room is needed.
left_behind: dict[str, Any] = {}
# Guards `left_behind` and the count.
counting = threading.RLock()
_held: WeakKeyDictionary[object, int] = WeakKeyDictionary()


def has_room(size: int) -> bool:
    """Whether so many more bytes fit, after dropping as much left-behind work as that takes."""
    with counting:
        while _free_bytes() < size:
            gc.collect()  # What refers to itself is counted until it is collected.
            if _free_bytes() >= size or not left_behind:
                break
            del left_behind[next(iter(left_behind))]
        return _free_bytes() >= size


def hold(owner: object, size: int) -> None:
    """Count so many bytes for as long as `owner` lives."""
    with counting:
        _held[owner] = size


def reserve(owner: object, size: int) -> None:
    """As `hold`, but raises InputError if there is no room."""
    with counting:
        if not has_room(size):
            raise InputError(NO_ROOM)
        hold(owner, size)


def _free_bytes() -> int:
    return SHARED_BYTES - sum(_held.values()) - uploaded_bytes()
