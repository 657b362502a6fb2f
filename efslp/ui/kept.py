"""What a session keeps between reruns and across pages. It is never shared, nor put on disk."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st
from streamlit.typing import UploadedFile

from efslp.errors import InputError
from efslp.ui.memory import NO_ROOM, hold
from efslp.ui.patches import TURNED_AWAY, release
from efslp.ui.text import plain

MOST_MODEL_BYTES = 50 * 2**20


@dataclass(frozen=True)
class Upload:
    name: str
    id: str
    data: bytes = field(repr=False, compare=False)


def kept_upload(label: str, key: str, max_bytes: int, width: int = 380) -> Upload | None:
    """An uploader whose file outlasts a change of page and a reload, as Streamlit's does not."""

    def keep(upload: Upload | None = None) -> None:
        st.session_state.pop(key, None)  # A value that is merely replaced lives on for one run.
        st.session_state[key] = upload

    with st.container(key=f"{key}-box", width=width, gap="xsmall"):
        take_upload(label, key, max_bytes, keep)
        if upload := st.session_state.get(key):
            remove = f"Remove {plain(upload.name)}"
            st.button(remove, f"{key}-remove", on_click=keep, type="tertiary")
    return upload


def take_upload(label: str, key: str, max_bytes: int, receive: Callable[[Upload], None]) -> None:
    """An uploader that hands its file to `receive`, shows its InputError, and is empty again."""
    count, refusal = f"{key}-uploads", f"{key}-refusal"
    widget = f"{key}-uploader-{st.session_state.setdefault(count, 0)}"

    def take() -> None:
        if not isinstance(file := st.session_state.get(widget), UploadedFile):
            return  # An overtaken run has taken it already.
        release(file)
        st.session_state[count] += 1  # A new key empties the widget.
        try:
            receive(_checked(file, max_bytes))
        except InputError as error:
            st.session_state[refusal] = plain(f"{file.name}: {error}")

    st.file_uploader(label, key=widget, on_change=take, max_upload_size=max_bytes // 2**20)
    if message := st.session_state.pop(refusal, None):
        st.error(message)


def _checked(file: UploadedFile, max_bytes: int) -> Upload:
    if file.type == TURNED_AWAY:
        raise InputError(NO_ROOM)
    if file.size > max_bytes:  # Streamlit leaves this check to the browser.
        raise InputError(f"The file is over the limit of {max_bytes // 2**20} MB.")
    upload = Upload(file.name, file.file_id, file.getvalue())
    hold(upload, file.size)
    return upload


def kept_result[Value](key: str, recipe: object, make: Callable[[], Value]) -> Value:
    """The result of `make`, which is called again only when `recipe` changes."""
    if (kept := st.session_state.get(key)) is None or kept[0] != recipe:
        del kept  # frees the old result first
        st.session_state.pop(key, None)
        kept = st.session_state[key] = recipe, make()
    return kept[1]
