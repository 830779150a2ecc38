"""What a person has done with one case, and the training case that follows from it."""

from dataclasses import dataclass
from typing import Any, Literal, Self

from subsumo.formats.tables.reviews import REVIEWED_AT, WITHDRAWN
from subsumo.ingestion import for_training
from subsumo.records import Case, DecidedCase
from subsumo.records.base import with_tuples

Status = Literal["unreviewed", "reviewed"]
Level = Literal["court", "strict"]


@dataclass(frozen=True)
class Heading:
    """An article's id, with its heading as the English and the Chinese page show it."""

    id: str
    en: str = ""
    zh: str = ""


@dataclass(frozen=True, kw_only=True)
class Work:
    """`model` is the one that was chosen for the case, or None to leave that to the router.

    `shown` are the articles that the reviewer saw, and `models` those that gave them, the latest last.
    `reviewed_at` is when the decisions last changed, in ISO 8601. The rest are the options of its anonymised copy.
    """

    model: str | None = None
    accepted: tuple[Heading, ...] = ()
    rejected: tuple[Heading, ...] = ()
    shown: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    reviewed_at: str = ""
    level: Level = "court"
    hide: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()

    @classmethod
    def from_dict(cls, row: dict[str, Any]) -> Self:
        values = with_tuples(row)
        values |= {name: headings(row.get(name, [])) for name in ("accepted", "rejected")}
        return cls(**values)

    @property
    def status(self) -> Status:
        return "reviewed" if self.accepted or self.rejected else "unreviewed"

    @property
    def decided(self) -> list[str]:
        return [heading.id for heading in (*self.accepted, *self.rejected)]

    def standing(self, suggested: tuple[Heading, ...]) -> list[Heading]:
        """The case's articles as they stand: the accepted ones, then the suggestions that are still open."""
        return [*self.accepted, *(heading for heading in suggested if heading.id not in self.decided)]

    def training_case(self, name: str, text: str) -> DecidedCase:
        """An article that was shown and not decided on is unknown, so that a model does not learn its own guess."""
        unknown = tuple(id_ for id_ in self.shown if id_ not in self.decided)
        return for_training(Case(id=name, text=text, articles=tuple(a.id for a in self.accepted), unknown=unknown))

    def training_row(self, name: str, text: str) -> dict[str, Any]:
        """The exported row. Its time lets a later export overrule an earlier one, even by taking the review back."""
        row = self.training_case(name, text).to_dict() | {"articles": [heading.id for heading in self.accepted]}
        return row | {REVIEWED_AT: self.reviewed_at} | ({} if self.decided else {WITHDRAWN: True})


def headings(rows: list[dict[str, str]]) -> tuple[Heading, ...]:
    return tuple(Heading(**row) for row in rows)
