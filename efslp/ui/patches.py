"""Everything that reaches into Streamlit's or Starlette's private parts, for want of a setting.

pyproject.toml caps Streamlit's version for this file's sake. tests/ui/test_patches.py shows
whether a newer one still takes each patch.
"""

from collections.abc import Callable
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import net_util, runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile, UploadedFileRec

# The type of a file whose bytes were dropped. Its page says so: an HTTP error would go unseen.
TURNED_AWAY = "efslp/turned-away"


def forbid_address_lookups() -> None:
    """Streamlit asks the internet for this machine's address when another site's page connects."""
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


def keep_uploads_in_memory(has_room: Callable[[int], bool]) -> None:
    """Starlette passes an upload of over 1 MB through a file, and Streamlit takes any number."""
    MultiPartParser.spool_max_size = 0  # no limit
    add_file = MemoryUploadedFileManager.add_file

    def add_if_it_fits(self: Any, session_id: str, file: UploadedFileRec) -> None:
        fits = has_room(len(file.data))
        add_file(self, session_id, file if fits else file._replace(data=b"", type=TURNED_AWAY))

    MemoryUploadedFileManager.add_file = add_if_it_fits  # type: ignore[method-assign]


def uploaded_bytes() -> int:
    """The size of the uploads that no page has taken and released yet."""
    return _uploads()._total_bytes if runtime.exists() else 0


def release(file: UploadedFile) -> None:
    """Streamlit would hold the file until the session ends, even when its widget is gone."""
    _uploads().remove_file(_script_run().session_id, file.file_id)


class Session:
    """The running script's session, as other threads and later sessions can reach it."""

    def __init__(self) -> None:
        self.id: str = _script_run().session_id
        self._state = _script_run().session_state._state

    def is_connected(self) -> bool:
        return runtime.get_instance().is_active_session(self.id)

    def work(self) -> dict[str, Any]:
        """What of `st.session_state` would outlast a change of page."""

        def lasts(key: str) -> bool:
            widget = self._state.get_widget_metadata(self._state.get_widget_id_from_key(key))
            return widget is None or bool(widget.persist_state)

        return {key: value for key, value in self._state.filtered_state.items() if lasts(key)}

    def close(self) -> None:
        """Streamlit frees a closed tab's session only when yet another tab closes."""
        runtime.get_instance().close_session(self.id)


def link_is_new() -> bool:
    """Whether the browser chose this run's URL: by Back, Forward, a reload or a pasted link."""
    return _script_run().is_history_navigation


def count_link_as_new() -> None:
    _script_run().is_history_navigation = True


def _script_run() -> Any:
    return get_script_run_ctx()


def _uploads() -> Any:
    return runtime.get_instance().uploaded_file_mgr
