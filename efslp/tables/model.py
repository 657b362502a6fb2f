"""A trained network together with the way that it reads a table's columns."""

from dataclasses import asdict, dataclass

import numpy as np
import pandas as pd

from efslp.errors import InputError
from efslp.estimator import FuzzyPerceptron
from efslp.files import FilePath, Source
from efslp.tables.classes import has_no_label
from efslp.tables.columns import where
from efslp.tables.decimal_mark import choose_decimal_mark
from efslp.tables.encoding import MAX_VALUES, Column, encode
from efslp.tables.export import to_csv
from efslp.tables.reading import Table
from efslp.tables.scores import Score, score
from efslp.tables.task import HELD_OUT, TRAINING, Task
from efslp.wording import and_more, counted

_BATCH_ROWS = 5_000


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Table
    labels: np.ndarray
    shares: np.ndarray  # the predicted class's share of the somas' response
    notes: tuple[str, ...] = ()
    decimal: str | None = None  # the mark by which the table's numbers were read

    def score(self, truth: np.ndarray, rows: np.ndarray | None = None) -> Score | None:
        """Over the rows that have a label, or those chosen. None if there are none."""
        rows = truth != "" if rows is None else rows
        return score(self.labels[rows], truth[rows]) if len(truth[rows]) else None

    def accuracy(self, truth: np.ndarray, rows: np.ndarray | None = None) -> float | None:
        scored = self.score(truth, rows)
        return scored.accuracy if scored else None

    def scores(self, task: Task) -> dict[str, Score]:
        """The scores of the task's training rows and, if it has any, of its held-out rows."""
        parts = {part: self.score(task.labels, task.parts == part) for part in (TRAINING, HELD_OUT)}
        return {part: scored for part, scored in parts.items() if scored}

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
        """With the separator and the decimal mark of the table's own file."""
        columns = self.columns(parts)
        comma = self.decimal == "," or (self.decimal is None and self.table.separator == ";")
        if comma:
            share = list(columns)[len(self.table.cells.columns) + 1]
            columns[share] = np.strings.replace(columns[share].astype(str), ".", ",")
        separator = self.table.separator or (";" if comma else ",")
        return to_csv(columns, zip(*columns.values(), strict=True), separator)


@dataclass(frozen=True, eq=False)
class TableModel:
    net: FuzzyPerceptron
    columns: tuple[Column, ...]
    label: str | None = None
    decimal: str | None = None  # the mark of the training table's file, if it showed one

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @classmethod
    def train(cls, task: Task, net: FuzzyPerceptron | None = None) -> TableModel:
        return cls.of(task, (net or FuzzyPerceptron()).fit(*task.rows(TRAINING)))

    @classmethod
    def of(cls, task: Task, net: FuzzyPerceptron) -> TableModel:
        """Wrap a network that has been fitted on the task's training rows."""
        columns = list(map(asdict, task.columns))
        decimal = task.decimal if task.table.file else None
        net.extra_["table"] = {"label": task.label, "columns": columns, "decimal": decimal}
        return cls(net, task.columns, task.label, decimal)

    def predict(self, table: Table, max_values: int = MAX_VALUES) -> Predictions:
        """Columns are found by name, and read as they were in training. Any others are ignored."""
        table = table.with_names(self.names)
        columns = self.columns or self._by_position(table)
        numeric = [column.name for column in columns if not column.categories]
        decimal, doubts = choose_decimal_mark(table, numeric, self.decimal)
        inputs, remarks = encode(table, columns, decimal, max_values)
        labels, shares = [], []
        for first in range(0, len(inputs), _BATCH_ROWS):
            batch = inputs.iloc[first : first + _BATCH_ROWS].to_numpy()
            probabilities = self.net.network_.probabilities(self.net.fuzzified(batch))
            labels.append(probabilities.argmax(axis=1))
            shares.append(probabilities.max(axis=1))
        names = np.array([str(name) for name in self.net.classes_], object)
        notes = (*table.notes, *doubts, *remarks, *self._far_values(table, inputs))
        return Predictions(table, names[np.hstack(labels)], np.hstack(shares), notes, decimal)

    def truth(self, table: Table) -> np.ndarray:
        """The table's own labels, with "" where it has none."""
        table = table.with_names(self.names)
        if not (self.label and table.find(self.label)):
            return np.full(len(table.cells), "", object)
        cells = table.column(self.label)
        return cells.mask(has_no_label(cells) & ~cells.isin(self.net.classes_), "").to_numpy()

    def save(self, path: FilePath) -> None:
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
            if (decimal := saved.get("decimal")) not in (None, ".", ","):
                raise ValueError("decimal")
            return cls(net, columns, str(saved["label"]), decimal)
        except (KeyError, TypeError, ValueError) as error:
            raise InputError("The model file's columns do not fit its weights.") from error

    def _far_values(self, table: Table, inputs: pd.DataFrame) -> list[str]:
        """The network takes them as the end of the range, but they suggest another unit."""
        low, high = self.net.fuzzifier_.low, self.net.fuzzifier_.high
        values, span = inputs.to_numpy(), np.where(high > low, high - low, np.inf)
        far, notes = (values < low - span) | (values > high + span), []
        for place in np.flatnonzero(far.any(axis=0)):
            cells, rows = table.column(inputs.columns[place]), np.flatnonzero(far[:, place])
            notes.append(
                f"{where(cells, cells.iloc[rows[0]])} is far outside the training rows' range, "
                f"{low[place]:g} to {high[place]:g}{and_more(len(rows) - 1)}."
            )
        return notes

    def _by_position(self, table: Table) -> tuple[Column, ...]:
        names, wanted = list(table.cells.columns), self.net.n_features_in_
        if len(names) != wanted:
            raise InputError(
                "This model knows no column names, so the table must have just its "
                f"{counted(wanted, 'input')}, in order. It has {counted(len(names), 'column')}."
            )
        return _number_columns(self.net, names)


def _number_columns(net: FuzzyPerceptron, names: list[str]) -> tuple[Column, ...]:
    middles = net.fuzzifier_.low / 2 + net.fuzzifier_.high / 2
    return tuple(Column(n, fill=float(middle)) for n, middle in zip(names, middles, strict=False))
