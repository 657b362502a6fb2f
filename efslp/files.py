"""Read a user's file, and write one whole or not at all."""

import os
import secrets
import select
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path

from efslp.errors import InputError

FilePath = str | os.PathLike[str]
Source = FilePath | bytes

PIPE_WAIT_SECONDS = 3.0


def read_bytes(source: Source, max_bytes: int) -> bytes:
    """Raise InputError for a file that is missing, empty or too large."""
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    elif isinstance(source, str | os.PathLike):
        try:
            data = _read(Path(source), max_bytes + 1)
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


def _read(path: Path, size: int) -> bytes:
    if os.name != "posix" or not path.is_fifo():
        with path.open("rb") as file:
            return file.read(size)
    # A plain open would wait for ever. Once a writer has come, it may take as long as it likes.
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        select.select([pipe], [], [], PIPE_WAIT_SECONDS)
        os.set_blocking(pipe.fileno(), True)
        if data := pipe.read(size):
            return data
    raise ValueError("it is a pipe, and nothing was written to it")


def write_file(path: FilePath, data: bytes) -> None:
    """Replace `path` in one move, so that a failure leaves the old file as it was."""
    check_outputs([path])
    target = Path(path).resolve()
    draft = target.with_name(f".efslp-{secrets.token_hex(8)}.part")
    try:
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def check_outputs(outputs: Iterable[FilePath | None], inputs: Iterable[FilePath] = ()) -> None:
    """Refuse, before the work, an output that cannot be written or that is another of the files."""
    taken = [Path(name) for name in inputs]
    for path in map(Path, filter(None, outputs)):
        try:
            obstacle = _obstacle(path)
        except (OSError, ValueError) as error:
            obstacle = str(getattr(error, "strerror", error))
        if obstacle:
            raise InputError(f"Cannot write {path}: {obstacle}.")
        if any(_is_same_file(path, other) for other in taken):
            raise InputError(f"{path} is also another file of this command. Choose a new name.")
        taken.append(path)


def _obstacle(path: Path) -> str | None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        pass
    else:
        if not stat.S_ISREG(mode):
            return "it is a folder" if stat.S_ISDIR(mode) else "it is a pipe or a device"
        # The mode is asked too, as the administrator has access to everything.
        if not (mode & 0o222 and os.access(path, os.W_OK)):
            return "it is read-only"
    folder = path.resolve().parent
    if not folder.is_dir():
        return "its folder does not exist"
    return None if os.access(folder, os.W_OK) else "its folder is read-only"


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # One of them is yet to be written.
        return one.resolve() == other.resolve()
