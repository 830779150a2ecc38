"""What every row has in common."""

from dataclasses import asdict, dataclass
from typing import Any

RowId = str | int


@dataclass(frozen=True, kw_only=True)
class Record:
    def to_dict(self) -> dict[str, Any]:
        """The record as a JSON object."""
        return asdict(self)


@dataclass(frozen=True, kw_only=True)
class Passage(Record):
    """A stretch of a text."""

    start: int
    end: int
    text: str
