"""A trained network together with the way that it reads a table's columns."""

import os
from dataclasses import asdict, dataclass

import numpy as np

from efslp.errors import InputError
from efslp.estimator import FuzzyPerceptron
from efslp.files import Source
from efslp.tables.columns import category_key
from efslp.tables.encoding import Column, encode
from efslp.tables.export import to_csv
from efslp.tables.reading import Table
from efslp.tables.task import TRAINING, Task

_BATCH_ROWS = 5_000


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Table
    labels: np.ndarray
    shares: np.ndarray  # the predicted class's share of the somas' response
    notes: tuple[str, ...] = ()

    def accuracy(self, truth: np.ndarray, rows: np.ndarray | None = None) -> float | None:
        """Over the rows that have a label, or those chosen. None if there are none."""
        rows = truth != "" if rows is None else rows
        pairs = list(zip(self.labels[rows], truth[rows], strict=True))
        right = {(a, b) for a, b in set(pairs) if category_key(a) == category_key(b)}
        return sum(pair in right for pair in pairs) / len(pairs) if pairs else None

    def columns(self, parts: np.ndarray | None, n_rows: int | None = None) -> dict[str, np.ndarray]:
        """The table's own columns, then ours. `parts` is a task's."""
        columns = {name: cells.to_numpy() for name, cells in self.table.cells[:n_rows].items()}
        ours = {"predicted": self.labels, "share": self.shares.round(4), "part": parts}
        for name, values in ours.items():
            while name in columns:
                name += " (new)"
            if values is not None:
                columns[name] = values[:n_rows]
        return columns

    def to_csv(self, parts: np.ndarray | None = None) -> bytes:
        columns = self.columns(parts)
        return to_csv(columns, zip(*columns.values(), strict=True))


@dataclass(frozen=True, eq=False)
class TableModel:
    net: FuzzyPerceptron
    columns: tuple[Column, ...]
    label: str | None = None

    @classmethod
    def train(cls, task: Task, net: FuzzyPerceptron | None = None) -> TableModel:
        return cls.of(task, (net or FuzzyPerceptron()).fit(*task.rows(TRAINING)))

    @classmethod
    def of(cls, task: Task, net: FuzzyPerceptron) -> TableModel:
        """Wrap a network that has been fitted on the task's training rows."""
        net.extra_["table"] = {"label": task.label, "columns": list(map(asdict, task.columns))}
        return cls(net, task.columns, task.label)

    def predict(self, table: Table) -> Predictions:
        """Columns are found by name. Any others are ignored."""
        inputs, notes = encode(table, self.columns or self._by_position(table))
        labels, shares = [], []
        for first in range(0, len(inputs), _BATCH_ROWS):
            batch = inputs.iloc[first : first + _BATCH_ROWS].to_numpy()
            probabilities = self.net.network_.probabilities(self.net.fuzzified(batch))
            labels.append(probabilities.argmax(axis=1))
            shares.append(probabilities.max(axis=1))
        names = np.array([str(name) for name in self.net.classes_], object)
        return Predictions(
            table, names[np.hstack(labels)], np.hstack(shares), (*table.notes, *notes)
        )

    def truth(self, table: Table) -> np.ndarray:
        """The table's own labels, with "" where it has none."""
        name = table.find(self.label) if self.label else None
        return table.cells[name].to_numpy() if name else np.full(len(table.cells), "", object)

    def save(self, path: str | os.PathLike[str]) -> None:
        self.net.save(path)

    def to_bytes(self) -> bytes:
        return self.net.to_bytes()

    @classmethod
    def load(cls, source: Source) -> TableModel:
        """Also opens a plain FuzzyPerceptron's file, whose columns are all numbers."""
        net = FuzzyPerceptron.load(source)
        if "table" not in net.extra_:
            return cls(net, _number_columns(net, list(getattr(net, "feature_names_in_", []))))
        try:
            saved = net.extra_["table"]
            columns = tuple(
                Column(str(own["name"]), tuple(map(str, own["categories"])), float(own["fill"]))
                for own in saved["columns"]
            )
            if sum(len(column.input_names) for column in columns) != net.n_features_in_:
                raise ValueError("columns")
            return cls(net, columns, str(saved["label"]))
        except (KeyError, TypeError, ValueError) as error:
            raise InputError("The model file's columns do not fit its weights.") from error

    def _by_position(self, table: Table) -> tuple[Column, ...]:
        names, wanted = list(table.cells.columns), self.net.n_features_in_
        if len(names) != wanted:
            raise InputError(
                f"This model knows no column names, so the table must have just its {wanted:,} "
                f"inputs, in order. It has {len(names):,} columns."
            )
        return _number_columns(self.net, names)


def _number_columns(net: FuzzyPerceptron, names: list[str]) -> tuple[Column, ...]:
    middles = net.fuzzifier_.low / 2 + net.fuzzifier_.high / 2
    return tuple(Column(n, fill=float(middle)) for n, middle in zip(names, middles, strict=False))
