"""Readings as text, JSON and CSV: the same for the command line and the dashboard."""

import json
from collections.abc import Iterable
from typing import Any

from efslp.plates.files.batch import FileReading
from efslp.plates.results import Plate
lazy from efslp.tables.export import to_csv

_COLUMNS = ("file", "text", "confidence", "doubtful", "x", "y", "w", "h", "layout", "note")
NO_PLATE = "No plate found"


def marked(plate: Plate) -> str:
    """The text with each doubtful character in square brackets, or all of it if none stands out."""
    text = "".join(f"[{c.text}]" if c.doubtful else c.text for c in plate.characters)
    return f"[{text}]" if plate.doubtful and text == plate.text else text


def percent(confidence: float) -> str:
    """Rounded down, so that a doubtful 0.899 does not show as a sure 90%."""
    return f"{int(100 * confidence)}%"


def as_record(reading: FileReading) -> dict[str, Any]:
    plates = [
        {
            "text": plate.text,
            "confidence": round(plate.confidence, 4),
            "box": plate.box,
            "doubtful": plate.doubtful,
            "layout": plate.layout,
            "characters": [
                {"text": each.text, "confidence": round(each.confidence, 4), "box": each.box}
                for each in plate.characters
            ],
        }
        for plate in reading.plates
    ]
    record = {"file": reading.file, "plates": plates}
    return record | {"error": reading.error} if reading.error else record


def as_json(readings: Iterable[FileReading]) -> bytes:
    return json.dumps(list(map(as_record, readings)), indent=1).encode()


def as_csv(readings: Iterable[FileReading]) -> bytes:
    """A row for each plate, and one for each file that gave none."""

    rows: list[tuple] = []
    for reading in readings:
        for plate in reading.plates:
            doubts = marked(plate) if plate.doubtful else ""
            cells = (plate.text, round(plate.confidence, 4), doubts, *plate.box, plate.layout)
            rows.append((reading.file, *cells, ""))
        if not reading.plates:
            rows.append((reading.file, *[""] * (len(_COLUMNS) - 2), reading.error or NO_PLATE))
    return to_csv(_COLUMNS, rows)
