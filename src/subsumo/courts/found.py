"""Values with the places that they were read from, and the record that they make."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from enum import Enum
from typing import Any, NamedTuple

from subsumo.records import Passage
from subsumo.records.extractions import LISTS, Extraction

# The fields of an `Extraction`, or of a record in it. Each is a `Found`, a plain value, None, or a list.
Fields = dict[str, Any]


class Found(NamedTuple):
    """A value, and its offsets in the judgment. The value is None where those words could not be read."""

    value: Any
    start: int
    end: int


def plain(value: Decimal) -> float:
    """A whole number as an int, so that JSON has 6 and not 6.0."""
    return int(value) if value == int(value) else float(value)


def distinct(values: Iterable[Found]) -> list[Found]:
    """The first place of each value."""
    first: dict[object, Found] = {}
    for found in values:
        first.setdefault(found.value, found)
    return list(first.values())


def values_of(fields: Mapping[str, Found | None]) -> dict[str, Any]:
    """The values that were read, without their places."""
    return {name: found.value for name, found in fields.items() if found and found.value}


def extraction_from(fields: Fields, text: str) -> Extraction:
    """The record of `fields`, which were read in `text`. Its "unread" may name what no `Found` stands for."""
    spans: dict[str, Passage] = {}
    unread: list[str] = list(fields.get("unread", ()))

    def settled(item: object, path: str) -> Any:
        if isinstance(item, Found):
            spans[path] = Passage(start=item.start, end=item.end, text=text[item.start : item.end])
            if item.value is None:
                unread.append(path)
            return item.value.value if isinstance(item.value, Enum) else item.value
        if isinstance(item, list):
            return tuple(settled(own, f"{path}.{n}") for n, own in enumerate(item))
        if isinstance(item, dict):
            record = LISTS[path.partition(".")[0]]
            return record(**{name: settled(own, f"{path}.{name}") for name, own in item.items()})
        return item

    values = {name: settled(item, name) for name, item in fields.items() if name != "unread"}
    return Extraction(**values, unread=tuple(unread), spans=spans)
