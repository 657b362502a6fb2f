"""What `efslp train` and `efslp predict` have in common."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from efslp.cli.output import complain
from efslp.errors import InputError

if TYPE_CHECKING:
    from efslp.tables.reading import Table

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Decimal = Annotated[
    str | None, typer.Option(help="The decimal mark, . or , where the table does not show it.")
]
Encoding = Annotated[str | None, typer.Option(help="The table's encoding, such as cp1250.")]


def open_table(name: str, decimal: str | None, encoding: str | None) -> "Table":
    """A built-in table by its name, or else a file."""
    from efslp.tables.built_in import built_in, is_built_in
    from efslp.tables.reading import read_table

    try:
        if is_built_in(name):
            return built_in(name)
        return read_table(name, decimal=decimal, encoding=encoding)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def show_notes(notes: Iterable[str]) -> None:
    for note in notes:
        complain(f"note: {note}")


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
