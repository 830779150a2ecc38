"""The kept cases: adding, listing, changing and deleting them."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from subsumo.messages import Message
from subsumo.workspace import search
from subsumo.workspace.database import Database, as_json
from subsumo.workspace.errors import ConflictError, GoneError
from subsumo.workspace.work import Heading, Status, Work, headings

PAGE = 50
_OPENING_CHARACTERS = 120
_PAST_THE_LAST = 2**62
_SELECT = "SELECT number, name, text, revision, suggested, work FROM cases JOIN texts USING (number)"

Tags = list[tuple[str, Heading]]


@dataclass(frozen=True, kw_only=True)
class KeptCase:
    """`revision` counts the changes to its `work`. `suggested` is what the models said when it was last opened."""

    number: int = 0
    name: str
    text: str
    revision: int = 0
    suggested: tuple[Heading, ...] = ()
    work: Work = field(default_factory=Work)


@dataclass(frozen=True)
class Entry:
    """A case as a list shows it."""

    number: int
    name: str
    opening: str
    status: Status
    articles: list[Heading]


class Added(NamedTuple):
    number: int
    is_new: bool


class Cases:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, cases: Iterable[KeptCase]) -> list[Added]:
        """Store them all, or none. A text that is here already keeps its name and its review."""
        prepared = [(case, search.terms(f"{case.name}\n{case.text}")) for case in cases]
        with self._database.transaction(writing=True) as connection:
            return [_insert(connection, case, terms) for case, terms in prepared]

    def get(self, number: int) -> KeptCase:
        with self._database.transaction() as connection:
            return _read(connection, number)

    def all(self, *, only_reviews: bool = False) -> Iterator[KeptCase]:
        """In the order in which they were added. The reviews include any that was taken back."""
        return map(
            _case, self._database.scan(_SELECT, "json_extract(work, '$.reviewed_at') > ''" if only_reviews else "1")
        )

    def page(self, query: str = "", status: str = "", article: str = "", before: int | None = None) -> list[Entry]:
        """The newest `PAGE` cases that match, below the number `before`. It stops there, so size does not slow it."""
        wanted = [search.tag(kind, id_) for kind, id_ in (("status", status), ("article", article)) if id_]
        phrases = search.phrases(query)
        if query.strip() and not phrases:
            return []
        match = " AND ".join(wanted + phrases)
        if phrases and phrases[-1].isascii() and not self._matching(match, None, 1):
            match += "*"  # The last word may be half typed.
        return self._matching(match, before, PAGE)

    def tallies(self, kind: str) -> list[dict[str, Any]]:
        """Each "status" or each "article" that a case has, with how many do, the commonest first."""
        rows = self._database.rows("SELECT id, en, zh, cases FROM tallies WHERE kind = ? ORDER BY cases DESC, id", kind)
        return [{"id": id_, "en": en, "zh": zh, "cases": cases} for id_, en, zh, cases in rows]

    def save(self, number: int, revision: int, work: Work) -> KeptCase:
        """Replace the work on a case, unless it has changed since `revision` was read."""
        with self._database.transaction(writing=True) as connection:
            old = _read(connection, number, revision)
            is_same = (work.accepted, work.rejected) == (old.work.accepted, old.work.rejected)
            work = replace(work, reviewed_at=old.work.reviewed_at if is_same else now())
            return _update(connection, old, replace(old, work=work, revision=revision + 1))

    def suggest(self, number: int, suggested: Iterable[Heading]) -> None:
        """Note what the models now say. That is nobody's work, so it makes no revision."""
        with self._database.transaction(writing=True) as connection:
            old = _read(connection, number)
            _update(connection, old, replace(old, suggested=tuple(suggested)))

    def delete(self, number: int, revision: int) -> None:
        """Remove a case so that none of its words stays in the file."""
        with self._database.transaction(writing=True) as connection:
            _count(connection, _tags(_read(connection, number, revision)), -1)
            for table in "cases", "texts", "search":
                connection.execute(f"DELETE FROM {table} WHERE rowid = ?", [number])
            # Until the index is merged, it has only noted the deletion, and still holds the terms.
            connection.execute("INSERT INTO search (search) VALUES ('optimize')")

    def _matching(self, match: str, before: int | None, most: int) -> list[Entry]:
        table, condition = ("search", "search MATCH ?1 AND") if match else ("cases", "")
        rows = self._database.rows(
            f"""SELECT number, name, opening, suggested, work FROM cases WHERE number IN
                (SELECT rowid FROM {table} WHERE {condition} rowid < ?2 ORDER BY rowid DESC LIMIT ?3)
                ORDER BY number DESC""",
            match,
            before or _PAST_THE_LAST,
            most,
        )
        return [_entry(*row) for row in rows]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def digest_of(text: str) -> str:
    return hashlib.sha256(text.strip().encode()).hexdigest()


def _insert(connection: sqlite3.Connection, case: KeptCase, terms: str) -> Added:
    digest = digest_of(case.text)
    if known := connection.execute("SELECT number FROM cases WHERE digest = ?", [digest]).fetchone():
        return Added(known[0], False)
    opening = " ".join(case.text.lstrip()[:_OPENING_CHARACTERS].split())
    values = digest, case.name, opening, as_json(case.suggested), as_json(case.work)
    number = connection.execute("INSERT INTO cases VALUES (NULL, ?, ?, ?, 0, ?, ?)", values).lastrowid or 0
    connection.execute("INSERT INTO texts VALUES (?, ?)", [number, case.text])
    connection.execute("INSERT INTO search (rowid, terms, tags) VALUES (?, ?, ?)", [number, terms, _terms(_tags(case))])
    _count(connection, _tags(case), 1)
    return Added(number, True)


def _read(connection: sqlite3.Connection, number: int, revision: int | None = None) -> KeptCase:
    if not (row := connection.execute(f"{_SELECT} WHERE number = ?", [number]).fetchone()):
        raise GoneError(Message("case_gone"))
    if revision not in (None, (case := _case(row)).revision):
        raise ConflictError(Message("case_changed_elsewhere"))
    return case


def _update(connection: sqlite3.Connection, old: KeptCase, new: KeptCase) -> KeptCase:
    values = new.revision, as_json(new.suggested), as_json(new.work), new.number
    connection.execute("UPDATE cases SET revision = ?, suggested = ?, work = ? WHERE number = ?", values)
    if set(_tags(new)) != set(_tags(old)):
        _count(connection, _tags(old), -1)
        _count(connection, _tags(new), 1)
        connection.execute("UPDATE search SET tags = ? WHERE rowid = ?", [_terms(_tags(new)), new.number])
    return new


def _tags(case: KeptCase) -> Tags:
    articles = {heading.id: heading for heading in case.work.standing(case.suggested)}
    return [("status", Heading(case.work.status)), *(("article", heading) for heading in articles.values())]


def _terms(tags: Tags) -> str:
    """The headings are searched too, so a charge's name finds facts that do not name it."""
    return " ".join(f"{search.tag(kind, own.id)} {search.terms(f'{own.en} {own.zh}')}" for kind, own in tags)


def _count(connection: sqlite3.Connection, tags: Tags, step: int) -> None:
    connection.executemany(
        # SQLite before 3.35, which some supported systems have, needs the conflict's columns named.
        """INSERT INTO tallies VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (kind, id) DO UPDATE SET cases = cases + excluded.cases""",
        [(kind, heading.id, heading.en, heading.zh, step) for kind, heading in tags],
    )
    if step < 0:
        connection.execute("DELETE FROM tallies WHERE cases <= 0")


def _case(row: Any) -> KeptCase:
    number, name, text, revision, suggested, work = row
    suggested, work = headings(json.loads(suggested)), Work.from_dict(json.loads(work))
    return KeptCase(number=number, name=name, text=text, revision=revision, suggested=suggested, work=work)


def _entry(number: int, name: str, opening: str, suggested: str, stored: str) -> Entry:
    work = Work.from_dict(json.loads(stored))
    return Entry(number, name, opening, work.status, work.standing(headings(json.loads(suggested))))
