"""Readings as JSON, CSV and .xlsx: the same for the command, Python and the dashboard."""

import io
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

lazy from xlsxwriter import Workbook

from efslp.errors import InputError
from efslp.files import write_file
from efslp.plates.files.rows import FileReading, Row
from efslp.plates.results import Plate
lazy from efslp.tables.export import to_csv

# Each column with its type in pandas.
COLUMNS = {
    "file": "str",
    "text": "str",
    "confidence": "float64",
    "doubtful": "bool",
    "why": "str",
    "status": "str",
    "read_as": "str",
    "taken": "datetime64[s]",
    "x": "Int64",
    "y": "Int64",
    "w": "Int64",
    "h": "Int64",
    "layout": "str",
    "error": "str",
}


def bracketed(plate: Plate) -> str:
    """The text with each doubtful character in square brackets, or all of it if none stands out."""
    text = "".join(f"[{c.text}]" if c.doubtful else c.text for c in plate.characters)
    return f"[{text}]" if plate.doubtful and text == plate.text else text


def percent(confidence: float) -> str:
    """Rounded down, so that a doubtful 0.899 does not show as a sure 90%."""
    return f"{int(100 * confidence)}%"


def cells(readings: Iterable[FileReading]) -> Iterator[tuple]:
    """The table's rows, in the order of COLUMNS."""
    for reading in readings:
        # A file's name need not be valid Unicode, but a table's text must.
        file = reading.file.encode(errors="backslashreplace").decode()
        for row in reading.rows:
            confidence = round(row.plate.confidence, 4) if row.plate else None
            why, layout = "" if reading.error else row.why, row.plate.layout if row.plate else ""
            verdict = (row.text, confidence, row.doubtful, why, row.status, row.read_as)
            yield file, *verdict, reading.taken, *(row.box or [None] * 4), layout, reading.error


def as_record(reading: FileReading) -> dict[str, Any]:
    rows = [row for row in reading.rows if row.plate or row.text]
    record: dict[str, Any] = {"file": reading.file, "plates": list(map(_plate_record, rows))}
    if not rows:
        record["status"] = reading.rows[0].status
    if reading.taken:
        record["taken"] = reading.taken.isoformat()
    return record | {"error": reading.error} if reading.error else record


def _plate_record(row: Row) -> dict[str, Any]:
    plate = row.plate
    return {
        "text": row.text,
        "confidence": round(plate.confidence, 4) if plate else None,
        "box": row.box,
        "doubtful": row.doubtful,
        "why": row.why,
        "status": row.status,
        "read_as": row.read_as,
        "alternatives": [text for text, _ in plate.alternatives] if plate else [],
        "layout": plate.layout if plate else "",
        "found_by": (plate.colour or "our finder") if plate else "",
        "characters": [
            {"text": c.text, "confidence": round(c.confidence, 4), "box": c.box}
            | {"doubtful": c.doubtful, "runners_up": {t: round(p, 4) for t, p in c.runners_up}}
            for c in (plate.characters if plate else ())
        ],
    }


def as_json(readings: Iterable[FileReading]) -> bytes:
    return json.dumps(list(map(as_record, readings)), indent=1).encode()


def as_csv(readings: Iterable[FileReading]) -> bytes:
    return to_csv(COLUMNS, cells(readings))


def as_xlsx(readings: Iterable[FileReading]) -> bytes:
    """Each text is stored as text, so that 0012 and 1E10 stay plates and =1+1 stays a name."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}) as book:
        sheet, text = book.add_worksheet("Plates"), book.add_format({"num_format": "@"})
        sheet.add_write_handler(str, lambda _, *cell: sheet.write_string(*cell[:3], text))
        rows = [tuple(COLUMNS), *cells(readings)]
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, [None if cell == "" else cell for cell in row])
        sheet.autofilter(0, 0, len(rows) - 1, len(COLUMNS) - 1)
        sheet.freeze_panes(1, 0)
        sheet.autofit(400)
        taken = list(COLUMNS).index("taken")
        sheet.set_column(taken, taken, 20)
    return file.getvalue()


def append_csv(path: Path, reading: FileReading, first: bool) -> None:
    """Add a file's rows, all or none. The first file's replace what `path` held."""
    data = as_csv([reading])
    if first:
        return write_file(path, data)
    try:
        with path.open("ab", buffering=0) as file:
            end, rows = file.tell(), data.partition(b"\n")[2]
            if file.write(rows) < len(rows):
                file.truncate(end)
                raise InputError(f"Cannot write {path}: there is no more room.")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
