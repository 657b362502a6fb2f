"""Functions of bits. Rows count up in binary, with x1 the highest bit."""

from collections.abc import Sequence

import numpy as np

from efslp.datasets.dataset import Dataset
from efslp.errors import InputError
from efslp.network.settings import checked_number

MAX_BITS = 12


def truth_table(outputs: Sequence[int] | np.ndarray) -> Dataset:
    """The function with these 0/1 outputs, one for each of 2, 4, 8, ... rows."""
    bits = len(outputs).bit_length() - 1
    if not 1 <= bits <= MAX_BITS or len(outputs) != 2**bits or not set(outputs) <= {0, 1}:
        raise InputError(f"a truth table has a 0 or 1 for each of 2, 4, ... {2**MAX_BITS} rows")
    inputs = np.arange(2**bits)[:, None] >> np.arange(bits)[::-1] & 1
    names = tuple(f"x{i + 1}" for i in range(bits))
    return Dataset(inputs.astype(np.float32), np.array(outputs, int), ("0", "1"), names)


def parity(bits: int) -> Dataset:
    """1 where an odd number of the bits are on."""
    checked_number("the number of bits", bits, 2, MAX_BITS)
    return truth_table([row.bit_count() % 2 for row in range(2**bits)])


def xor() -> Dataset:
    return parity(2)
