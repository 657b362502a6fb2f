"""Read the labels.csv of a folder of plate images."""

import os
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from efslp.errors import InputError
from efslp.plates.alphabet import plate_text
from efslp.tables.columns import read_numbers
from efslp.tables.decimal_mark import choose_decimal_mark
from efslp.tables.reading import Table, read_table
from efslp.wording import quote

KINDS = ("scene", "crop", "glyph")
_BOX = ("x", "y", "w", "h")


@dataclass(frozen=True)
class Label:
    """One row. `kind` and `region` are in lower case, and empty where the file gives none."""

    file: str
    path: Path
    text: str  # in capitals, without separators
    kind: str = ""
    region: str = ""
    box: tuple[int, int, int, int] | None = None
    row: int = 0


def read_labels(folder: str | os.PathLike[str]) -> list[Label]:
    """Only the columns `file` and `text` are required. The images are not opened."""
    folder = Path(folder)
    files = [file for file in folder.glob("*.[cC][sS][vV]") if file.stem.lower() == "labels"]
    if not files:
        raise InputError(f"There is no labels.csv in {folder}.")
    try:
        return _labels(read_table(max(files)), folder)
    except InputError as error:
        raise InputError(f"labels.csv: {error}") from error


def _labels(table: Table, folder: Path) -> list[Label]:
    def optional(name: str) -> list[str]:
        cells = table.column(name) if table.find(name) else [""] * len(table.cells)
        return [unicodedata.normalize("NFKC", cell).lower() for cell in cells]

    columns = [table.column("file"), table.column("text"), optional("kind"), optional("region")]
    labels = []
    for row, file, typed, kind, region, box in zip(
        table.cells.index, *columns, _boxes(table), strict=True
    ):
        text = plate_text(typed)
        if not file or not text:
            raise InputError(f"Row {row} has no {'text' if file else 'file'}.")
        if not text.isalnum():  # Such as 1.2E+35, which a spreadsheet makes of 12E34.
            raise InputError(f"Row {row}: the text {quote(typed)} is not all letters and digits.")
        if kind and kind not in KINDS:
            raise InputError(f"Row {row}: the kind {quote(kind)} is not scene, crop or glyph.")
        labels.append(Label(file, _locate(folder, file), text, kind, region, box, row))
    return labels


def _boxes(table: Table) -> list[tuple[int, int, int, int] | None]:
    if not any(map(table.find, _BOX)):
        return [None] * len(table.cells)
    decimal, _ = choose_decimal_mark(table, _BOX)
    sides = [read_numbers(table.column(name), decimal) for name in _BOX]
    boxes: list[tuple[int, int, int, int] | None] = []
    for row, x, y, w, h in zip(table.cells.index, *sides, strict=True):
        given = sum(side == side for side in (x, y, w, h))  # NaN, an empty cell, is not itself.
        if given and (given < 4 or min(w, h) < 1):
            raise InputError(f"Row {row}: a box needs x, y, w and h, in pixels, or none of them.")
        boxes.append((round(x), round(y), round(w), round(h)) if given else None)
    return boxes


def _locate(folder: Path, file: str) -> Path:
    """Allow for Windows' backslashes, and for accents stored apart from their letters by macOS."""
    name = file.replace("\\", "/")
    apart = folder / unicodedata.normalize("NFD", name)
    return apart if os.path.lexists(apart) else folder / name
