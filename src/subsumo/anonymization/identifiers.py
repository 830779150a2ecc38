"""What can identify a person, as a span with its kind."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from subsumo.entities.people.person import spelling


class Level(StrEnum):
    COURT = "court"
    STRICT = "strict"


class Kind(StrEnum):
    """Of two identifiers with the same span, the one whose kind is earlier here is taken."""

    EMAIL = "email"
    ID_NUMBER = "id_number"
    PHONE = "phone"
    ACCOUNT = "account"
    PLATE = "plate"
    BIRTH_DATE = "birth_date"
    ADDRESS = "address"
    PERSON = "person"
    CASE_NUMBER = "case_number"
    DATE = "date"
    ORGANIZATION = "organization"
    PLACE = "place"
    AMOUNT = "amount"
    DETAIL = "detail"
    WORD = "word"


class Identifier(NamedTuple):
    """Spans with the same `identity` get the same replacement. For a person it is the full name."""

    start: int
    end: int
    kind: Kind
    identity: str


def matches(pattern: re.Pattern[str], text: str, kind: Kind) -> Iterator[Identifier]:
    """An identifier for each match: for its last group that took part, if the pattern has groups."""
    for found in pattern.finditer(text):
        start, end = found.span(found.lastindex or 0)
        yield Identifier(start, end, kind, spelling(text[start:end]))


def settled(identifiers: Iterable[Identifier]) -> list[Identifier]:
    """In order, and without overlaps. All that any of them covers stays covered."""
    order = {kind: rank for rank, kind in enumerate(Kind)}
    kept: list[Identifier] = []
    for one in sorted(identifiers, key=lambda one: (one.start, -one.end, order[one.kind])):
        if one.end > (covered := kept[-1].end if kept else 0):
            kept.append(one._replace(start=max(one.start, covered)))
    return kept
