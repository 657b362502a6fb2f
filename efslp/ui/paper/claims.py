"""The paper's claims, each with a verdict that is measured on the spot."""

from dataclasses import replace

import streamlit as st

from efslp.experiments.findings import findings
from efslp.experiments.studies import FACTOR_NOTE, Study, study
from efslp.ui.compare.verdicts import show_finding

_SEEDS = 10
_SLOW = "300 contours"  # It would keep the figures above from answering for seconds.
# By their names on Compare.
_TABLES = {
    "2": "Table 2: XOR and parity",
    "1": "Table 1: first weights",
    "3": "Table 3: digits",
}


def show_claims() -> None:
    st.markdown(
        "These verdicts are on our reconstruction. They are measured here, from "
        f"{_SEEDS} random starts on parity and fewer on ten digits. Compare has the whole "
        f"tables. {FACTOR_NOTE}"
    )
    for column, (name, title) in zip(st.columns(len(_TABLES)), _TABLES.items(), strict=True):
        with column, st.spinner("Measuring"):
            link = {"experiment": title}
            st.page_link(
                "pages/compare.py",
                label=f"**{title}**",
                icon=":material/bar_chart:",
                query_params=link,
            )
            for finding in findings(name, _brief(study(name, _SEEDS)).run()):
                show_finding(finding)


def _brief(whole: Study) -> Study:
    cells = {
        row: {name: cell for name, cell in own.items() if name != _SLOW}
        for row, own in whole.cells.items()
    }
    return replace(whole, cells=cells)
