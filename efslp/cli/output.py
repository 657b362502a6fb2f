"""What every command needs to write to a terminal or a file."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated

import typer

from efslp.errors import InputError
from efslp.files import check_outputs, write_file

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def plain(text: object) -> str:
    """Spell out control characters, so that a user's text cannot steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))


def complain(message: object) -> None:
    print(plain(message), file=sys.stderr)


def reports_input_errors(command: Callable[..., None]) -> Callable[..., None]:
    """End a command with one line and status 1 on bad input."""

    @wraps(command)
    def guarded(*args: object, **kwargs: object) -> None:
        try:
            command(*args, **kwargs)
        except InputError as error:
            complain(f"efslp: {error}")
            raise typer.Exit(1) from error

    return guarded


write = write_file
__all__ = ["check_outputs"]
