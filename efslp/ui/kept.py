"""What a session keeps between reruns and across pages. It is never shared, nor put on disk."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

import streamlit as st

from efslp.ui.text import plain

Value = TypeVar("Value")


@dataclass(frozen=True)
class Upload:
    name: str
    id: str
    data: bytes = field(repr=False, compare=False)


def kept_upload(label: str, key: str, max_bytes: int, width: int = 380) -> Upload | None:
    """An uploader whose file outlasts a change of page, which Streamlit's own does not."""
    widget = f"{key}-uploader"

    def keep() -> None:
        file = st.session_state.get(widget)
        st.session_state[key] = file and Upload(file.name, file.file_id, file.getvalue())

    with st.container(key=f"{key}-box", width=width, gap="xsmall"):
        size = max_bytes // 2**20
        shown = st.file_uploader(label, key=widget, on_change=keep, max_upload_size=size)
        upload = st.session_state.get(key)
        if upload and not shown:
            st.button(
                f"Remove {plain(upload.name)}", f"{key}-remove", on_click=keep, type="tertiary"
            )
    return upload


def kept_result(key: str, recipe: object, make: Callable[[], Value]) -> Value:
    """The result of `make`, which is called again only when `recipe` changes."""
    if key not in st.session_state or st.session_state[key][0] != recipe:
        st.session_state[key] = recipe, make()
    return st.session_state[key][1]
