"""Keep uploads off the disk, and let them go once a page has taken them."""

from starlette.formparsers import MultiPartParser
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def keep_uploads_in_memory() -> None:
    """The web server would pass each upload of over 1 MB through a temporary file."""
    MultiPartParser.spool_max_size = 0  # means no limit; Streamlit has its own


def release(file: UploadedFile) -> None:
    """Streamlit would hold the file until the session ends, even when its widget is gone."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
