"""How the inner loops are compiled."""

from collections.abc import Callable
from typing import Any

from numba import njit
from numba.extending import register_jitable

_OPTIONS: dict[str, Any] = {
    "nogil": True,
    # Sums may be reordered, which lets the processor add many numbers at once.
    "fastmath": {"reassoc", "contract", "nsz"},
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    # The loops allocate nothing, and counting references would be most of a small network's time.
    "_nrt": False,
}


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compiled where an entry point calls it, and plain Python everywhere else."""
    return register_jitable(**_OPTIONS)(function)


def entry_point(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function that Python calls. Its machine code is kept until its own file changes."""
    try:
        return njit(function, cache=True, **_OPTIONS)
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        return njit(function, **_OPTIONS)
