"""How the inner loops are compiled."""

import zlib
from collections.abc import Callable
from pathlib import Path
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
_SOURCES = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compiled where an entry point calls it, and plain Python everywhere else."""
    return register_jitable(**_OPTIONS)(function)


def entry_point(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function that Python calls. Its machine code is kept until the source changes."""
    # Numba watches only the function's own file, and names its cache after the function.
    function.__qualname__ += f"_{_SOURCES:08x}"
    try:
        return njit(function, cache=True, **_OPTIONS)
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        return njit(function, **_OPTIONS)
