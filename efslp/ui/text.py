"""Show users' text as text."""

import html
import re
from typing import Any

import streamlit as st
lazy import pandas as pd

from efslp.tables.export import inert


def plain(text: object) -> str:
    """For anything that Streamlit renders as Markdown: labels, captions, st.write, st.error.

    A code span is the one place where it makes no link, emoji, icon or formula of the text.
    """
    line = " ".join(str(text).split())
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}"


def plain_in_chart(text: object) -> str:
    """For Plotly's titles, ticks and legends, which read a few HTML tags."""
    return html.escape(str(text), quote=False)


def show_table(data: Any, **options: Any) -> Any:
    """`st.dataframe`, whose own download and copy would pass a formula on to a spreadsheet."""
    frame = pd.DataFrame(data).rename(columns=inert, index=inert)
    texts = frame.select_dtypes(["object", "str"]).map(inert, na_action="ignore")
    frame[texts.columns] = texts
    return st.dataframe(frame, **options)
