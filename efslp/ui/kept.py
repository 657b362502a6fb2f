"""What a session keeps between reruns and across pages. It is never shared, nor put on disk."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from efslp.ui.in_memory import TURNED_AWAY
from efslp.ui.memory import NO_ROOM
from efslp.ui.text import plain

MOST_MODEL_BYTES = 50 * 2**20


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
        st.session_state[key] = None
        if file and file.type != TURNED_AWAY:
            st.session_state[key] = Upload(file.name, file.file_id, file.getvalue())

    with st.container(key=f"{key}-box", width=width, gap="xsmall"):
        size = max_bytes // 2**20
        shown = st.file_uploader(label, key=widget, on_change=keep, max_upload_size=size)
        upload = st.session_state.get(key)
        if shown and shown.type == TURNED_AWAY:
            st.error(NO_ROOM)
        elif upload and not shown:
            st.button(
                f"Remove {plain(upload.name)}", f"{key}-remove", on_click=keep, type="tertiary"
            )
    return upload


def kept_result[Value](key: str, recipe: object, make: Callable[[], Value]) -> Value:
    """The result of `make`, which is called again only when `recipe` changes."""
    if (kept := st.session_state.get(key)) is None or kept[0] != recipe:
        kept = st.session_state[key] = None  # frees the old result first
        kept = st.session_state[key] = recipe, make()
    return kept[1]
