"""The uploader and the review table, as Streamlit components made of the files in browser/."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

_BROWSER = Path(__file__).with_name("browser")


def mount(name: str, helpers: tuple[str, ...], data: dict[str, Any], **callbacks: Any) -> None:
    """Streamlit takes one script, so the `helpers` are put before the component's own."""
    script = _joined(*(f"{each}.js" for each in (*helpers, name)))
    html, css = _joined(f"{name}.html"), _joined("common.css", f"{name}.css")
    component = st.components.v2.component(f"efslp_{name}", html=html, css=css, js=script)
    component(key=f"photo-{name}", data=data, **callbacks)


@cache
def _joined(*names: str) -> str:
    return "\n".join((_BROWSER / name).read_text("utf-8") for name in names)
