"""Time `read_table` beside `pandas.read_csv`."""

import csv
import io
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.table import Row, cpu_seconds, show
from efslp.tables.reading import read_table

ROWS = 100_000


def rows() -> list[Row]:
    """CPU seconds, the best of five runs, for 20 columns of numbers and two of words."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(ROWS, 20)).round(3)).add_prefix("x")
    frame["colour"] = rng.choice(["red", "green", "grün"], ROWS)
    frame["kind"] = rng.choice(["cat", "dog"], ROWS)
    ways = {
        "plain": ("", {}),
        "quoted words": ("", {"quoting": csv.QUOTE_NONNUMERIC}),
        "decimal commas": ("", {"sep": ";", "decimal": ","}),
        "under a title": ("Pets\n", {}),
    }
    timed = []
    for way, (title, options) in ways.items():
        data = (title + frame.to_csv(index=False, **options)).encode()
        told = {name: value for name, value in options.items() if name != "quoting"}
        ours = cpu_seconds(partial(read_table, data), 5)
        theirs = cpu_seconds(partial(_by_pandas, data, skiprows=int(bool(title)), **told), 5)
        timed.append(
            Row(f"read_table, {ROWS:,} rows, {way}", ours, "pandas.read_csv", theirs, 0.25)
        )
    return timed


def _by_pandas(data: bytes, **options: object) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(data), **options)


def main() -> None:
    show(rows())
