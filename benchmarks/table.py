"""The speed table: timing a job, and printing a line."""

import time
import timeit
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    seconds: float
    peer: str
    peer_seconds: float
    wanted_speedup: float | None = None


def cpu_seconds(job: Callable[[], object], repeat: int = 3) -> float:
    """The best of several runs."""
    return min(timeit.repeat(job, timer=time.process_time, repeat=repeat, number=1))


def show(rows: Iterable[Row]) -> None:
    for row in rows:
        speedup = row.peer_seconds / row.seconds
        wanted = ""
        if row.wanted_speedup:
            wanted = (
                f"{row.wanted_speedup:.2f} {'met' if speedup >= row.wanted_speedup else 'MISSED'}"
            )
        ours, theirs = f"{row.seconds * 1000:,.1f} ms", f"{row.peer_seconds * 1000:,.1f} ms"
        print(
            f"{row.what:62} {ours:>11} | {row.peer:24} {theirs:>11} | {speedup:6.2f} | {wanted}",
            flush=True,
        )
