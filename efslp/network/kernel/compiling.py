"""How Numba compiles the inner loops."""

import contextlib
import zlib
from collections.abc import Callable
from functools import cache, wraps
from inspect import getfile, getmembers, isfunction
from pathlib import Path
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache
from numba.extending import overload, register_jitable

from efslp.network import rates, rules, soma

OPTIONS: Any = {
    "nogil": True,
    # Sums may be reordered, which lets the processor add many numbers at once.
    "fastmath": {"reassoc", "contract", "nsz"},
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}
# Only the rules make new arrays. Elsewhere, counting references would be most of the time.
_WITHOUT_NEW_ARRAYS = OPTIONS | {"_nrt": False}

_FORMULAS = soma, rules, rates
_FILES = *(Path(getfile(each)) for each in _FORMULAS), *Path(__file__).parent.glob("*.py")
_SOURCES = zlib.crc32(b"".join(map(Path.read_bytes, sorted(_FILES))))

# The formulas carry no decorators, so that they read as plain NumPy.
_DEFINED: list[Any] = [each for module in _FORMULAS for _, each in getmembers(module, isfunction)]
for _function in set(_DEFINED + list(rules.COMPILED)):
    register_jitable(**OPTIONS)(_function)


def inner[Function: Callable[..., Any]](function: Function) -> Function:
    """Compiled where compiled code calls it, and plain Python where Python does."""
    return register_jitable(**_WITHOUT_NEW_ARRAYS)(function)


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compiled whoever calls it. The machine code is kept on disk until a source changes."""
    # Numba watches only the function's own file, and names its cache after the function.
    function.__qualname__ += f"_{_SOURCES:08x}"

    @cache
    def machine_code() -> Callable[..., Any]:
        dispatcher: Any = njit(function, **_WITHOUT_NEW_ARRAYS)
        with contextlib.suppress(RuntimeError):  # No folder for a cache can be written.
            dispatcher._cache = _OptionalCache(function)
        return dispatcher

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return machine_code()(*arguments)

    overload(call, jit_options=_WITHOUT_NEW_ARRAYS, strict=False)(lambda *arguments: function)
    return call


class _OptionalCache(FunctionCache):
    """Numba's own cache stops the program if its disk is full or one of its files is damaged."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with contextlib.suppress(Exception):
            super().save_overload(signature, result)
