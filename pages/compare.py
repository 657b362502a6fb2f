"""The paper's tables measured live, with a verdict on each of its claims."""

import pandas as pd
import streamlit as st

from efslp.experiments.findings import findings
from efslp.experiments.measure import PARITY_BITS
from efslp.experiments.studies import (
    FACTOR_NOTE,
    LEGEND,
    MAP_LEGEND,
    ONE_READING,
    RUN_COLUMNS,
    study,
)
from efslp.network.settings import FACTORS
from efslp.tables.export import to_csv
from efslp.ui.compare.charts import show_charts
from efslp.ui.compare.verdicts import show_finding

NAMES = {
    "Table 1: first weights": "1",
    "Table 2: XOR and parity": "2",
    "Table 3: digits": "3",
    "Switches": "switches",
    "Rate and momentum": "map",
}
KEPT: dict = {"bind": "query-params", "persist_state": "session"}

with st.container(horizontal=True, vertical_alignment="bottom"):
    default = "Table 2: XOR and parity"
    picked = st.segmented_control(
        "Experiment", NAMES, default=default, required=True, key="experiment", **KEPT
    )
    name = NAMES[picked]
    seeds = st.selectbox("Seeds", (10, 30, 100, 300), index=2, key="seeds", width=100, **KEPT)
    choices = {}
    if name in ONE_READING:
        choices["factor"] = st.selectbox("Factor", FACTORS, key="factor", width=110, **KEPT)
    if name == "map":
        choices["rule"] = st.selectbox(
            "Rule", ("paper", "cutwise"), key="map_rule", width=130, **KEPT
        )
        choices["benchmark"] = st.selectbox(
            "Benchmark", PARITY_BITS, index=1, key="map_benchmark", width=150, **KEPT
        )

chosen = study(name, seeds, **choices)
body, done = st.empty(), 0.0


def advance(share: float) -> None:
    global done
    done += share
    body.progress(min(done, 1.0), f"Training: {done:.0%} of the cells measured")


body.progress(0, "Training. The first run after installing also compiles the network.")
results = chosen.run(advance)

figures, claims = body.container().columns([2, 1], gap="medium")
with figures:
    st.subheader(chosen.title, anchor=False)
    show_charts(name, results)
    reading = (
        MAP_LEGEND
        if name == "map"
        else "Epochs to converge: the median, a box for the middle half, and whiskers for all."
    )
    st.caption(f"{chosen.method} {reading}")
    with st.expander("As a table"):
        st.table(pd.DataFrame(results).T.map(str))
        st.caption(LEGEND)

with claims:
    st.subheader("The paper's claims", anchor=False)
    for finding in findings(name, results):
        show_finding(finding)
    st.caption(FACTOR_NOTE)
    st.caption(
        "`paper` is the enhanced rule and `conventional` its rival, both reconstructed from an "
        "incomplete copy of the paper: a verdict is on that reconstruction. `cutwise` is ours. "
        "Parity depends only on how many inputs are on, so its count table simply looks it up."
    )
    st.download_button(
        "Every run (CSV)",
        lambda: to_csv(RUN_COLUMNS, chosen.runs()),
        f"table-{name}.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
