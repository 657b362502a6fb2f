"""Choose the table, what to learn from it, and the network."""

from collections.abc import Collection
from typing import Any

import streamlit as st

from efslp.datasets.bundled import BUNDLED
from efslp.datasets.fuzzify import DEFAULT_SETS
from efslp.network.settings import RANGES, RULES, Settings
from efslp.tables.built_in import built_in
from efslp.tables.reading import Table, read_table
from efslp.tables.task import Task, default_held_out, prepare
from efslp.ui.kept import Upload, kept_result, kept_upload
from efslp.ui.memory import reserve, table_turn
lazy from efslp.estimator import FuzzyPerceptron

# Lower than the command line's limits, as a class shares the server.
MOST_FILE_BYTES = 20 * 2**20
MOST_VALUES = 4_000_000
_BYTES_A_CELL, _BYTES_A_VALUE = 20, 60  # as text; as an input and its memberships

_DECIMAL_MARKS = {"automatic": None, "point: 1,234.5": ".", "comma: 1.234,5": ","}
_ENCODINGS = ("automatic", "cp1250", "cp1251", "cp1252", "cp932", "cp949", "gb18030", "mac_roman")


def _kept(name: str) -> dict[str, Any]:
    return {"key": f"table-{name}", "persist_state": "session"}


def choose_table() -> tuple[str, Table]:
    """Returns a name that no other table in this session has, and the table."""
    upload = upload_table("Upload a CSV or TSV file", "table-upload")
    own = [f"{upload.name} (yours)"] if upload else []
    # A new upload makes a new widget, which starts on that upload.
    source = _kept(f"source-{upload and upload.id}")
    name = st.selectbox("Table", [*own, *BUNDLED], width=170, **source)
    if upload and name in own:
        return upload.id, read_upload(upload, "table-cells")
    return name, kept_result("table-cells", name, lambda: built_in(name))


def upload_table(label: str, key: str) -> Upload | None:
    return kept_upload(label, key, MOST_FILE_BYTES)


def read_upload(upload: Upload, key: str, names: Collection[str] = ()) -> Table:
    with st.popover("Format"):
        mark = st.selectbox("Decimal mark", _DECIMAL_MARKS, **_kept(f"decimal-{upload.id}"))
        code = st.selectbox("Encoding", _ENCODINGS, **_kept(f"encoding-{upload.id}"))
    decimal, encoding = _DECIMAL_MARKS[mark], None if code == "automatic" else code

    def read() -> Table:
        with table_turn:
            table = read_table(upload.data, decimal=decimal, encoding=encoding, names=names)
            reserve(table, _BYTES_A_CELL * table.cells.size + 2 * len(upload.data))
        return table

    return kept_result(key, (upload, mark, code, names), read)


def choose_task(name: str, table: Table) -> Task:
    columns = list(table.cells.columns)
    help_ = "The column that the network learns to predict from the others."
    label = st.selectbox(
        "Label", columns, len(columns) - 1, help=help_, width=170, **_kept(f"label-{name}")
    )
    share = round(100 * default_held_out(len(table.cells)))
    help_ = "This share of each class is kept out of the training, to test on."
    percent = st.number_input(
        "Held out, %", 0, 90, share, 5, help=help_, width=130, **_kept(f"held-out-{name}")
    )
    with st.popover("Columns"):
        ignore = st.multiselect("Leave out", columns, width=320, **_kept(f"ignore-{name}"))
        help_ = "For measurements that were taken for identifiers or codes."
        keep = st.multiselect("Keep", columns, help=help_, **_kept(f"keep-{name}"))
        help_ = "For numbers that are codes rather than amounts, or are mixed with words."
        as_text = st.multiselect("Read as categories", columns, help=help_, **_kept(f"text-{name}"))
    seed = st.session_state.get("table-seed", Settings.seed)
    options: dict[str, Any] = {"categories": as_text, "ignore": ignore, "keep": keep}
    options |= {"held_out": percent / 100, "seed": seed}
    return kept_result("table-task", (table, label, options), lambda: _task(table, label, options))


def _task(table: Table, label: str, options: dict[str, Any]) -> Task:
    with table_turn:
        task = prepare(table, label, **options, max_values=MOST_VALUES)
        reserve(task, _BYTES_A_VALUE * task.inputs.size)
    return task


def choose_network() -> FuzzyPerceptron:
    """An empty field leaves the choice to the estimator, as on the command line."""

    def number(label: str, name: str, value: float | None = None, **options: Any) -> Any:
        low, high = RANGES[name]
        return st.number_input(label, low, high, value, width=150, **options, **_kept(name))

    kinds = ("auto", "ramps", "triangles", "minmax")
    with st.popover("Network"), st.container(horizontal=True, width=330):
        help_ = "auto gives each column of numbers four ramps."
        kind = st.selectbox("Fuzzify by", kinds, help=help_, width=150, **_kept("fuzzify"))
        usual = str(DEFAULT_SETS["ramps" if kind == "auto" else kind])
        sets = st.number_input(
            "Sets a column", 2, 12, None, placeholder=usual, width=150, **_kept("sets")
        )
        return FuzzyPerceptron(
            st.selectbox("Rule", RULES, RULES.index(Settings.rule), width=150, **_kept("rule")),
            fuzzify=kind,
            n_sets=sets,
            somas_per_class=number("Somas a class", "somas_per_class", placeholder="automatic"),
            learning_rate=number(
                "Learning rate", "learning_rate", Settings.learning_rate, step=0.05, format="%g"
            ),
            max_epochs=number("Epochs", "max_epochs", placeholder="automatic"),
            random_state=number("Seed", "seed", Settings.seed),
        )
