"""What `efslp train` and `efslp predict` have in common."""

from collections.abc import Collection, Iterable
from typing import Annotated

import typer

from efslp.cli.output import complain
from efslp.errors import InputError
lazy from efslp.tables.built_in import built_in, is_built_in
lazy from efslp.tables.reading import Table, read_table

Decimal = Annotated[
    str | None, typer.Option(help="The decimal mark, . or , where the table does not show it.")
]
Encoding = Annotated[str | None, typer.Option(help="The table's encoding, such as cp1250.")]


def open_table(
    name: str, decimal: str | None, encoding: str | None, names: Collection[str] = ()
) -> Table:
    """A built-in table by its name, or else a file."""
    try:
        if is_built_in(name):
            return built_in(name)
        return read_table(name, decimal=decimal, encoding=encoding, names=names)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def show_notes(notes: Iterable[str]) -> None:
    for note in notes:
        complain(f"note: {note}")
