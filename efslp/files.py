"""Read a user's file, or take its bytes from an upload."""

import os
from pathlib import Path

from efslp.errors import InputError

Source = str | os.PathLike[str] | bytes


def read_bytes(source: Source, max_bytes: int) -> bytes:
    """Raise InputError for a file that is missing, empty or too large."""
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    elif isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                data = file.read(max_bytes + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise InputError(f"The file cannot be opened: {cause}.") from error
    else:
        raise InputError(f"A file must be given as a path or bytes, not {type(source).__name__}.")
    if not data:
        raise InputError("The file is empty.")
    if len(data) > max_bytes:
        raise InputError(f"The file is over {max_bytes // 2**20} MB.")
    return data
