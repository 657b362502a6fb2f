"""`efslp lessons`: write the lessons as a static site."""

from pathlib import Path
from typing import Annotated

import typer

from efslp.cli.output import plain
from efslp.errors import InputError
from efslp.files import check_outputs
lazy from efslp.player.lessons.site import FILES, INDEX, pages
lazy from efslp.player.page import MARK


def lessons(
    folder: Annotated[Path, typer.Argument(help="Where to write them. It is made if need be.")],
) -> None:
    """Write the lessons as pages that play with no server."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    paths = [folder / name for name in (INDEX, *FILES.values())]
    check_outputs(paths)
    for path in paths:
        # A course's own folder is likely to have an index.html already.
        if path.exists() and MARK.encode() not in path.read_bytes():
            raise InputError(f"{path} is not a page that efslp wrote. Choose another folder.")
    for name, page in pages():
        page.save(folder / name)
    print(plain(f"Wrote {len(FILES)} lessons. Open {folder / INDEX}"))
