"""Run one job on many items with joblib, and leave no worker behind however the run ends."""

import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2
lazy from joblib import Parallel, cpu_count, delayed
lazy from joblib.parallel import LokyBackend, get_active_backend
lazy from threadpoolctl import threadpool_limits

from efslp.errors import InputError

# Each worker holds a whole photo, so their number bounds the memory.
MOST_WORKERS = 8
_FEWEST_TO_SHARE = 24  # Fewer photos are read sooner than workers start.


@contextmanager
def in_parallel[Item, Result](
    job: Callable[[Item], Result], items: Sequence[Item], workers: int | None = None
) -> Iterator[Iterator[Result]]:
    """Give the results in order, as they come. Leaving the block drops the work that is left.

    Without `workers`, `joblib.parallel_config` decides, or else `workers_for`. They are
    processes, as the reader's many small steps would make threads queue for Python's lock.
    """
    workers = workers or _configured_workers() or workers_for(len(items))
    if workers == 1 or len(items) < 2:
        yield map(job, items)
        return

    parallel = Parallel(
        workers,
        return_as="generator",
        max_nbytes=None,  # or large arrays would travel through files
        initializer=_start_worker,
        initargs=(os.getpid(), Path.cwd()),
    )
    with _interrupts_held():
        results = parallel(map(delayed(job), items))
    try:
        yield results
    except BrokenExecutor:
        raise InputError("A worker died, perhaps short of memory. Use fewer at once.") from None
    finally:
        with suppress(CancelledError):
            results.throw(CancelledError)  # As close(), but joblib does not warn of unused results.


def workers_for(items: int) -> int:
    return min(cpu_count(), MOST_WORKERS) if items >= _FEWEST_TO_SHARE else 1


def _configured_workers() -> int | None:
    """Another backend, such as a cluster, is used whole unless it was given a number."""
    if "joblib" not in sys.modules:  # Then nothing is configured, and its import can be spared.
        return None
    backend, workers = get_active_backend()
    return workers or (None if isinstance(backend, LokyBackend) else -1)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so a Ctrl-C while they start up gives no traceback."""
    if os.name != "posix":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(parent: int, folder: Path) -> None:
    """joblib uses its workers again while these arguments stay the same."""
    os.chdir(folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    warnings.filterwarnings("ignore", module=r"PIL\.")  # It warns of sizes within our own limit.
    threadpool_limits(1)
    cv2.setNumThreads(1)


def _end_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers. Only POSIX gives an orphan a new parent."""
    while os.name != "posix" or os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)
