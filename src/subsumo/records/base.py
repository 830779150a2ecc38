"""What every row has in common."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any

RowId = str | int

_SCALARS = frozenset({str, int, float, bool, type(None)})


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
        return _as_dict(self)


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


def with_tuples(row: dict[str, Any]) -> dict[str, Any]:
    """A JSON object's values as a record holds them."""
    return {name: tuple(value) if isinstance(value, list) else value for name, value in row.items()}


def _as_dict(record: Any) -> dict[str, Any]:
    """As `dataclasses.asdict`, which takes several times as long, because it deep-copies each string and number."""
    kind: type = type(record)
    row = {}
    for name in _names(kind):
        value = getattr(record, name)
        row[name] = value if type(value) in _SCALARS else _copied(value)
    return row


def _copied(value: Any) -> Any:
    if type(value) is dict and _SCALARS.issuperset(map(type, value.values())):
        return value.copy()
    if hasattr(value, "__dataclass_fields__"):
        return _as_dict(value)
    if isinstance(value, dict):
        return {key: own if type(own) in _SCALARS else _copied(own) for key, own in value.items()}
    return type(value)(map(_copied, value)) if type(value) in (tuple, list) else value


@cache
def _names(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]
