"""Show users' text as text."""

import html
import re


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
