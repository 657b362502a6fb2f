"""The memory that all visitors share: heavy jobs take turns, and what is kept has a budget."""

import threading
from weakref import WeakKeyDictionary

from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from efslp.errors import InputError

# The rest of 2 GB is for the program, the players, and the photo or table being opened.
SHARED_BYTES = 1000 * 2**20
NO_ROOM = "The server's memory is full. Try again in a minute, or with fewer or smaller files."

# Each of these jobs takes hundreds of MB for a moment, so the server does one of a kind at a time.
photo_turn, teaching_turn, table_turn = threading.Lock(), threading.Lock(), threading.Lock()

_held: WeakKeyDictionary[object, int] = WeakKeyDictionary()
_counting = threading.RLock()


def has_room(size: int) -> bool:
    with _counting:
        return sum(_held.values()) + _uploaded_bytes() + size <= SHARED_BYTES


def hold(owner: object, size: int) -> None:
    """Count so many bytes for as long as `owner` lives."""
    with _counting:
        _held[owner] = size


def reserve(owner: object, size: int) -> None:
    """As `hold`, but raises InputError if there is no room."""
    with _counting:
        if not has_room(size):
            raise InputError(NO_ROOM)
        hold(owner, size)


def _uploaded_bytes() -> int:
    files = runtime.get_instance().uploaded_file_mgr if runtime.exists() else None
    families = files.get_stats().values() if isinstance(files, MemoryUploadedFileManager) else ()
    return sum(stat.byte_length for stats in families for stat in stats)
