"""What every command needs to write to a terminal."""

import errno
import io
import os
import sys
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Annotated

import typer

from efslp.errors import InputError

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def plain(text: object) -> str:
    """Spell out control characters, so that a user's text cannot steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))


def complain(message: object) -> None:
    print(plain(message), file=sys.stderr)


def reports_input_errors(command: Callable[..., None]) -> Callable[..., None]:
    """End a command with one line and status 1 on bad input, a full disk or too little memory."""

    @wraps(command)
    def guarded(*args: object, **kwargs: object) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):  # Its encoding may lack Hangul, for one.
            sys.stdout.reconfigure(errors="backslashreplace")
        # Pillow warns of odd metadata, and of sizes within our own limit.
        warnings.filterwarnings("ignore", module=r"PIL\.")
        try:
            try:
                return command(*args, **kwargs)
            finally:
                print(end="", flush=True)
        except InputError as error:
            complain(f"efslp: {error}")
        except MemoryError:
            complain("efslp: There is not enough memory.")
        except OSError as error:
            if error.errno not in _NO_SPACE:
                raise
            complain(f"efslp: Cannot write the output: {error.strerror}.")
            # Python would try to write the rest as it exits, and fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(1)

    return guarded
