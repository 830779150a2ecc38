"""What every row has in common."""

from dataclasses import asdict, dataclass
from typing import Any

RowId = str | int


@dataclass(frozen=True, kw_only=True)
class Record:
    """A row of input or of results. It cannot be changed, and its fields are given by name.

    Example:
        >>> isinstance(Passage(start=0, end=3, text="The"), Record)
        True
    """

    def to_dict(self) -> dict[str, Any]:
        """The record as a JSON object.

        Example:
            >>> Passage(start=0, end=3, text="The").to_dict()
            {'start': 0, 'end': 3, 'text': 'The'}
        """
        return asdict(self)


@dataclass(frozen=True, kw_only=True)
class Passage(Record):
    """A stretch of a text.

    Args:
        start: Where it starts, in code points.
        end: Where it ends, so that `whole[start:end]` is the passage.
        text: Its words.

    Example:
        >>> Passage(start=4, end=13, text="applicant").to_dict()
        {'start': 4, 'end': 13, 'text': 'applicant'}
    """

    start: int
    end: int
    text: str
