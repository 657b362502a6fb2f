"""Keep uploads off the disk and within the shared memory, and let go of what is no longer used."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from operator import attrgetter

from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile, UploadedFileRec

from efslp.ui.memory import has_room

# The type of a file whose bytes were dropped. Its page says so: an HTTP error would go unseen.
TURNED_AWAY = "efslp/turned-away"
_SWEEP_SECONDS = 20
_add_file = MemoryUploadedFileManager.add_file


def keep_uploads_in_memory() -> None:
    """The web server would pass each upload of over 1 MB through a temporary file."""
    MultiPartParser.spool_max_size = 0  # means no limit; Streamlit has its own
    MemoryUploadedFileManager.add_file = _add_if_it_fits  # type: ignore[method-assign]


def _add_if_it_fits(
    self: MemoryUploadedFileManager, session_id: str, file: UploadedFileRec
) -> None:
    fits = has_room(len(file.data))
    _add_file(self, session_id, file if fits else file._replace(data=b"", type=TURNED_AWAY))


def release(file: UploadedFile) -> None:
    """Streamlit would hold the file until the session ends, even when its widget is gone."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


@asynccontextmanager
async def sweeping(app: object) -> AsyncIterator[None]:
    """Free the sessions of closed tabs. Streamlit does so only when yet another tab closes."""

    async def sweep() -> None:
        closed = attrgetter("_session_mgr._session_storage._cache")(runtime.get_instance())
        while True:
            await asyncio.sleep(min(_SWEEP_SECONDS, closed.ttl))
            if closed.expire():
                gc.collect()

    task = asyncio.create_task(sweep())
    yield
    task.cancel()
