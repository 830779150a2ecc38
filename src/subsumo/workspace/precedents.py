"""The user's decided cases, kept whole, and the search among them.

They are ranked as in an index, by their words and articles. No model's view of them is stored, so a model that has
learned or been upgraded needs nothing read again.
"""

import json
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from subsumo import courts
from subsumo.courts.facts import facts_or_text
from subsumo.courts.fields import read_fields
from subsumo.courts.outcomes import outcome_of
from subsumo.courts.prc.lists.successors import in_current_law
from subsumo.errors import InputError
from subsumo.formats.tables.rows import DETAILS
from subsumo.messages import Message
from subsumo.precedents.ranking import Ranking
from subsumo.precedents.term_vectors import Entries, term_vector
from subsumo.records import DecidedCase, Passage, Precedent, Suggestion
from subsumo.text import language_of
from subsumo.workspace.cases import PAGE, Added, digest_of
from subsumo.workspace.database import Database, as_json
from subsumo.workspace.errors import GoneError


@dataclass(frozen=True, kw_only=True)
class Details:
    """What is known of a precedent without reading it. `charges` has its charges, or its cause of action."""

    name: str
    articles: Sequence[str]
    charges: Sequence[str] = ()
    title: str = ""
    number: str = ""
    court: str = ""
    date: str = ""
    outcome: str = ""
    case_type: str = ""


class Prepared(NamedTuple):
    text: str
    details: Details
    terms: Entries


@dataclass(frozen=True)
class Filter:
    """`charge` is as it was typed, and `articles` are those that it stands for. An empty field admits every case."""

    charge: str = ""
    court: str = ""
    year: str = ""
    articles: Collection[str] = ()
    case_types: Collection[str] = ()

    def admits(self, case: Details | Precedent) -> bool:
        # A loan is no precedent for a theft, however alike their words. A case of unknown type may be either.
        if self.case_types and getattr(case, "case_type", "") not in ("", *self.case_types):
            return False
        named = " ".join([*getattr(case, "charges", ()), case.outcome])
        has_charge = any(_is_among(a, self.articles) for a in case.articles) if self.articles else self.charge in named
        return has_charge and self.court.casefold() in case.court.casefold() and case.date.startswith(self.year)


def prepared(case: DecidedCase) -> Prepared:
    """A whole judgment, or facts with their articles. What the row says of it counts before what the text does."""
    judgment = courts.read_judgment(case.text)
    if not (case.articles or (judgment and judgment.facts)):
        raise InputError(Message("not_a_precedent"))
    fields = read_fields(case.text) if judgment else None
    charges = [charge for defendant in fields.defendants for charge in defendant.charges] if fields else []
    named: dict[str, Any] = {
        name: getattr(case, name) or getattr(judgment, name, "")
        for name in ("articles", "title", "number", "court", "date")
    }
    details = Details(
        name=str(case.id),
        charges=list(dict.fromkeys(charges)) or ([fields.cause] if fields and fields.cause else []),
        outcome=case.outcome or (outcome_of(case.text) if judgment else ""),
        case_type=judgment.case_type if judgment else "",
        **named,
    )
    return Prepared(case.text, details, term_vector(facts_or_text(judgment, case.text)))


class _Held(NamedTuple):
    state: object
    ranking: Ranking | None
    details: dict[int, Details]


class Precedents:
    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._held: dict[bool, _Held] = {}

    def __len__(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM precedents")[0][0])

    def add(self, precedents: Iterable[Prepared]) -> list[Added]:
        added = []
        with self._database.transaction(writing=True) as connection:
            for text, details, terms in precedents:
                digest = digest_of(text)
                known = connection.execute("SELECT number FROM precedents WHERE digest = ?", [digest]).fetchone()
                values = digest, language_of(text) == "zh", as_json(details), terms.tobytes(), text
                insert = "INSERT INTO precedents VALUES (NULL, ?, ?, ?, ?, ?)"
                added.append(Added(known[0] if known else connection.execute(insert, values).lastrowid or 0, not known))
        return added

    def delete(self, number: int) -> None:
        with self._database.transaction(writing=True) as connection:
            connection.execute("DELETE FROM precedents WHERE number = ?", [number])

    def get(self, number: int) -> tuple[Details, str]:
        for details, text in self._database.rows("SELECT details, text FROM precedents WHERE number = ?", number):
            return Details(**json.loads(details)), text
        raise GoneError(Message("case_gone"))

    def page(self, skip: int = 0) -> dict[int, Details]:
        """`PAGE` of them by number, the newest first."""
        query = "SELECT number, details FROM precedents ORDER BY number DESC LIMIT ? OFFSET ?"
        return {number: Details(**json.loads(details)) for number, details in self._database.rows(query, PAGE, skip)}

    def all(self) -> Iterator[tuple[Details, str]]:
        for _, details, text in self._database.scan("SELECT number, details, text FROM precedents"):
            yield Details(**json.loads(details)), text

    def like(self, facts: str) -> Collection[Details]:
        """Those that could be found for these facts. A Chinese case is never like one in another language."""
        return self._loaded(facts).details.values()

    def closest(
        self, facts: str, articles: Sequence[Suggestion], wanted: Filter, count: int, core: Sequence[str] = ()
    ) -> Iterator[tuple[int, Precedent]]:
        """Each with its number. `articles` are all of the models'. A passage's offsets are into the whole text."""
        _, ranking, details = self._loaded(facts)
        if ranking is None:
            return
        terms, chosen = term_vector(facts), {article.id for article in articles if article.chosen}
        ranked = ranking.closest(terms, {a.id: a.probability for a in articles}, None, len(details), core=core)
        for number, score in islice((pair for pair in ranked if wanted.admits(details[pair[0]])), count):
            # It may have been deleted since the ranking was read.
            for (text,) in self._database.rows("SELECT text FROM precedents WHERE number = ?", number):
                own = details[number]
                yield (
                    number,
                    Precedent(
                        id=own.name,
                        score=round(score, 4),
                        articles=tuple(own.articles),
                        shared=tuple(article for article in own.articles if _is_among(article, chosen)),
                        passage=_passage(ranking, terms, text),
                        **{name: getattr(own, name) for name in DETAILS},
                    ),
                )

    def _loaded(self, facts: str) -> _Held:
        is_chinese = language_of(facts) == "zh"
        with self._lock, self._database.transaction() as connection:
            state = connection.execute(
                "SELECT count(*), (SELECT max(number) FROM precedents) FROM precedents"
            ).fetchone()
            if is_chinese not in self._held or self._held[is_chinese].state != state:
                query = "SELECT number, details, terms FROM precedents WHERE is_chinese = ? ORDER BY number"
                rows = connection.execute(query, [is_chinese]).fetchall()
                details = {number: Details(**json.loads(stored)) for number, stored, _ in rows}
                vectors = [(n, "\n".join(in_current_law(details[n].articles)[0]), terms, b"") for n, _, terms in rows]
                self._held[is_chinese] = _Held(state, Ranking(vectors, 1) if rows else None, details)
            return self._held[is_chinese]


def _is_among(article: str, wanted: Collection[str]) -> bool:
    """An older judgment cites laws that the Civil Code replaced, and counts under today's article too."""
    return any(own in wanted for own in (article, *in_current_law([article])[0]))


def _passage(ranking: Ranking, terms: Entries, text: str) -> Passage:
    """The sentence of the facts that matches best, with its place in the judgment."""
    judgment = courts.read_judgment(text)
    passage = ranking.passage(terms, facts_or_text(judgment, text))
    if not (judgment and judgment.facts):
        return passage
    spans = judgment.fact_spans
    start = max((start for start, _, at in spans if at <= passage.start), default=0)
    return replace(passage, start=start, end=max((end for _, end, at in spans if at < passage.end), default=0))
