"""What is read in a judgment: its sections, its facts and its citations."""

from dataclasses import dataclass, field
from typing import Literal

from subsumo.records.base import Record


@dataclass(frozen=True, kw_only=True)
class Citation(Record):
    """A mention of an article. `law` is empty where the text does not say which law it means.

    In a whole judgment, `section` names the one in which it stands. For an article of a law that the Civil Code
    replaced, `successor` is today's article, if there is one, and `what_changed` says how its rule differs, if it does.
    """

    start: int
    end: int
    text: str
    law: str
    article: str
    section: str = ""
    successor: str | None = None
    what_changed: str = ""


@dataclass(frozen=True, kw_only=True)
class Section(Record):
    """A part of a judgment, with its offsets. One that a judgment lacks is not listed."""

    name: Literal["heading", "parties", "claims", "facts", "reasoning", "ruling", "signatures", "annex"]
    start: int
    end: int


@dataclass(frozen=True, kw_only=True)
class Judgment(Record):
    """What a whole judgment says. `articles` are those of this court's own ruling.

    `fact_spans` has each sentence of the facts: its start and end in the judgment, and its start in `facts`.
    `skip` is why it makes no training case, or empty. Only Strasbourg has `violated` and `not_violated`.
    `case_type` is "criminal", "civil", "administrative", "enforcement" or "human-rights", or empty if unknown.
    """

    facts: str = ""
    fact_spans: tuple[tuple[int, int, int], ...] = field(default=(), repr=False)
    articles: tuple[str, ...] = ()
    violated: tuple[str, ...] | None = None
    not_violated: tuple[str, ...] | None = None
    title: str = ""
    number: str = ""
    court: str = ""
    date: str = ""
    skip: str = ""
    case_type: str = ""
    sections: tuple[Section, ...] = ()

    def section_at(self, offset: int) -> str:
        """The name of the section in which the character at `offset` stands, or ""."""
        return next((section.name for section in self.sections if section.start <= offset < section.end), "")
