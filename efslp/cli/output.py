"""What every command needs to write to a terminal or a file."""

import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Annotated

import typer

from efslp.errors import InputError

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


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[str | Path]) -> None:
    """Refuse before the work, not after it, and never write over what the command reads."""
    taken = [Path(name).resolve() for name in inputs]
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise InputError(f"{path} is also another file of this command. Choose a new name.")
        if path.is_dir() or not path.parent.is_dir():
            cause = "it is a folder" if path.is_dir() else "its folder does not exist"
            raise InputError(f"Cannot write {path}: {cause}.")
        taken.append(path.resolve())


def write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
