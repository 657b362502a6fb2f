"""When a whole class asks at once, serve one visitor after another, and first results first.

Python runs one thread at a time. Thirty pages drawn side by side would all be done only at the
end, while one after another half of them are done by half time.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_TURN = 0.3  # seconds. A longer job goes on, but the next no longer waits for it.


class _Turn:
    def __init__(self) -> None:
        self.begun, self.ended, self.deadline = threading.Event(), threading.Event(), 0.0

    def begin(self) -> None:
        self.deadline = time.monotonic() + LONGEST_TURN
        self.begun.set()

    def wait_until_over(self) -> None:
        self.begun.wait()
        self.ended.wait(self.deadline - time.monotonic())


class _Line:
    def __init__(self) -> None:
        self.last: _Turn | None = None
        self._joining = threading.Lock()

    def join(self) -> _Turn:
        """Return when everyone who came earlier has had their turn."""
        with self._joining:
            before, mine = self.last, _Turn()
            self.last = mine
        if before:
            before.wait_until_over()
        return mine


_pages, _background = _Line(), _Line()
_this_thread = threading.local()


@contextmanager
def page_turn() -> Iterator[None]:
    _this_thread.turn = turn = _pages.join()
    with _taking(turn):
        yield


@contextmanager
def background_turn() -> Iterator[None]:
    """For what follows a page's first result, such as more frames. Waiting pages go first."""
    if own := getattr(_this_thread, "turn", None):
        own.ended.set()
    turn = _background.join()
    if _pages.last:
        _pages.last.wait_until_over()
    with _taking(turn):
        yield


def pages_are_waiting() -> bool:
    return bool(_pages.last and not _pages.last.begun.is_set())


@contextmanager
def _taking(turn: _Turn) -> Iterator[None]:
    turn.begin()
    try:
        yield
    finally:
        turn.ended.set()
