"""The benchmarks and bundled sets as tables, so that they take the same path as a user's own."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from efslp.datasets import logic
from efslp.datasets.bundled import BUNDLED, bundled
from efslp.datasets.plate_digits import plate_digits
from efslp.tables.reading import Table, read_table


def is_built_in(name: str) -> bool:
    return _is_logic(name) or _spelled(name) in ("digits", *BUNDLED)


def built_in(name: str) -> Table:
    """The table called xor, parityN, digits, or one of BUNDLED."""
    name = _spelled(name)
    if name == "digits":
        data = plate_digits()
    elif _is_logic(name):
        data = logic.parity(int(re.sub(r"\D", "", name) or 2))
    else:
        data = bundled(name)
    frame = pd.DataFrame(data.inputs, columns=list(data.input_names))
    frame["class"] = np.array(data.class_names)[data.classes]
    return replace(read_table(frame), groups=data.groups)


def is_learned_whole(name: str, saving: bool) -> bool:
    """A truth table has no rows to spare, and a model that will read plates needs every font."""
    return _is_logic(name) or (saving and _spelled(name) == "digits")


def _is_logic(name: str) -> bool:
    return re.fullmatch(r"xor|parity[-_ ]?[0-9]{1,9}", name.lower()) is not None


def _spelled(name: str) -> str:
    return re.sub("[-_]", " ", name.lower())
