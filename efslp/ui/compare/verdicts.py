"""One of the paper's claims, with what was measured."""

import streamlit as st

from efslp.experiments.findings import Finding

_BADGES = {
    "Borne out": ":blue-badge[:material/check: Borne out]",
    "Partly": ":gray-badge[:material/contrast: Partly]",
    "Not borne out": ":orange-badge[:material/close: Not borne out]",
}


def show_finding(finding: Finding) -> None:
    with st.container(gap=None):
        st.markdown(f"{_BADGES[finding.verdict]} **{finding.claim}**  \n{finding.evidence}")
        if verdict := finding.verdict_by_value:
            st.caption(f"With “value”: {verdict.lower()}. {finding.evidence_by_value}")
