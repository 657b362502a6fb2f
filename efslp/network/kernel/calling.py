"""Call a rule from a loop: a shipped one as machine code, and any other as plain Python.

The loops are written once. With a rule that is not compiled, the outer loop runs in Python too,
and the heavy steps that it calls stay compiled.
"""

import warnings
from collections.abc import Callable
from inspect import unwrap
from typing import Any

import numpy as np
from numba.core.errors import NumbaError, UnsupportedBytecodeError
from numba.extending import overload, register_jitable
from numpy import ndarray

from efslp.errors import InputError
from efslp.network.kernel.compiling import OPTIONS
from efslp.network.rules import COMPILED, Rule, Steps
from efslp.network.soma import Soma

_classic, _paper, _cutwise, _layered = COMPILED
_would_not_compile: set[Callable[..., Any]] = set()


def run_loop(loop: Callable[..., Any], rule: Rule, *arguments: Any) -> Any:
    """`loop(rule, *arguments)`, as fast as this rule allows."""
    if rule in COMPILED and loop not in _would_not_compile:
        try:
            return loop(COMPILED.index(rule), *arguments)
        except NumbaError, UnsupportedBytecodeError:
            _would_not_compile.add(loop)
            slower = "Numba cannot compile rules.py as it stands, so it runs slowly, as Python."
            warnings.warn(slower, RuntimeWarning, stacklevel=2)
    return unwrap(loop)(rule, *arguments)


def ask(rule: Rule, soma: Soma, g: ndarray) -> float:
    """Fill `g` with the step that the rule asks for each cut, and return the bias's step."""
    # Copies, in case the rule keeps or changes them.
    steps = rule(soma._replace(widths=soma.widths.astype(float), nets=soma.nets.astype(float)))
    name = getattr(rule, "__name__", "the rule")
    try:
        if not isinstance(steps, tuple | list):  # An array of two cuts would unpack.
            raise TypeError
        g[:], bias_step = steps
        bias_step = float(bias_step)
    except TypeError, ValueError:
        raise InputError(
            f"{name} must return two things: an array with a step for each cut "
            f"({len(g)} here), and one number, the bias's step"
        ) from None
    if not np.isfinite(g.sum() + bias_step):
        raise InputError(f"{name} returned a step that is not a finite number")
    return bias_step


@overload(ask, jit_options=OPTIONS | {"_nrt": True}, strict=False)
def _compiled_ask(*types: Any) -> Callable[..., float]:
    def by_number(rule: int, soma: Soma, g: ndarray) -> float:
        if rule == 0:
            return _kept(_classic(soma), g)
        if rule == 1:
            return _kept(_paper(soma), g)
        if rule == 2:
            return _kept(_cutwise(soma), g)
        return _kept(_layered(soma), g)

    return by_number


@register_jitable(**OPTIONS)
def _kept(steps: Steps, g: ndarray) -> float:
    asked, bias_step = steps
    if len(asked) != len(g):
        raise InputError("a rule must return an array with a step for each cut")
    for k in range(len(g)):
        g[k] = asked[k]
    return bias_step
