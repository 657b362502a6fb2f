"""The table of readings: a row for each plate, as it was read and as someone checked it."""

from dataclasses import dataclass
from datetime import datetime

from efslp.plates.results import Box, Plate

NO_PLATE = "No plate found"


@dataclass(frozen=True)
class Row:
    plate: Plate | None = None  # None where the reader found nothing
    drawn: Box | None = None  # the box, if someone drew it
    typed: str | None = None  # the text, once someone has checked it; "" means no plate

    @property
    def read_as(self) -> str:
        return self.plate.text if self.plate else ""

    @property
    def text(self) -> str:
        return self.read_as if self.typed is None else self.typed

    @property
    def box(self) -> Box | None:
        return self.plate.box if self.plate else self.drawn

    @property
    def status(self) -> str:
        if self.typed is None:
            return "read"
        return "confirmed" if self.typed == self.read_as else "corrected"

    @property
    def doubtful(self) -> bool:
        """Whether someone should still look at it. The reader may have missed a plate."""
        return self.typed is None and (self.plate is None or self.plate.doubtful)

    @property
    def why(self) -> str:
        """Why the reader was in doubt."""
        return ", ".join(self.plate.doubts) if self.plate else NO_PLATE


@dataclass(frozen=True)
class FileReading:
    """A file without a plate, or that cannot be opened, has one empty row."""

    file: str
    rows: tuple[Row, ...] = (Row(),)
    error: str = ""
    taken: datetime | None = None

    @property
    def plates(self) -> list[Plate]:
        return [row.plate for row in self.rows if row.plate]
