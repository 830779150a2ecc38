"""Dates in figures alone, which any language may have, and the record of a date."""

import re
from collections.abc import Iterator
from datetime import date

from subsumo.records import Value

YEAR = r"(?:1[6-9]|2[01])\d\d"
IN_FIGURES = re.compile(
    rf"(?=\d{{1,4}}[-/.]\d)(?<![\d./-])(?:(?P<year>{YEAR})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)"
    rf"|(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<last>{YEAR}))(?!\d|[./]\d)"
)
_MONTHS = 12


def dated(written: re.Match[str], year: int, month: int, day: int | None) -> Iterator[Value]:
    """The value for a match, or nothing if there is no such day."""
    try:
        iso = date(year, month, 1 if day is None else day).isoformat()
    except ValueError:
        return
    value = iso[: len("YYYY-MM")] if day is None else iso
    yield Value(start=written.start(), end=written.end(), text=written[0], kind="date", value=value)


def dates_in_figures(text: str) -> Iterator[Value]:
    """With dots the day comes first. Otherwise 03/04/2024 may be in March or in April, and is left out."""
    for written in IN_FIGURES.finditer(text):
        if written["year"]:
            yield from dated(written, int(written["year"]), int(written["month"]), int(written["day"]))
            continue
        first, second, year = (int(written[part]) for part in ("first", "second", "last"))
        if written["mark"] == "." or first > _MONTHS or first == second:
            yield from dated(written, year, second, first)
        elif second > _MONTHS:
            yield from dated(written, year, first, second)
