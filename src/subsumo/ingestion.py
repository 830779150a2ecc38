"""Judgments to training cases."""

import hashlib
import json
import re
import sqlite3
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

from subsumo import courts, progress
from subsumo.courts.facts import facts_or_text
from subsumo.courts.outcomes import outcome_of
from subsumo.courts.prc.lists.successors import in_current_law
from subsumo.errors import InputError, LimitError, OutputError, UnreadFormatError
from subsumo.formats.readers import PathName, Reader
from subsumo.formats.tables.labels import article_ids
from subsumo.formats.tables.rows import DETAILS, Columns, Row
from subsumo.messages import Message, at
from subsumo.records import Case, DecidedCase, RowId

SAME_FACTS = "the same facts as an earlier case"


@dataclass(kw_only=True)
class Ingestion:
    """Turns judgments into training cases, and counts what it read and why it skipped the rest.

    Args:
        laws: Keep only the articles of this law, or of these. By default, those of every law.
        min_cases: Keep only the articles that so many cases have.
        mask: Hide identity, phone and account numbers.
        columns: The fields of tables and JSON, where they lack the usual names.
        input_format: The format of inputs whose names do not tell it.
        on_skip: Hears each skipped document's name, the reason and any detail.
        current_law: Give the Civil Code's articles for those of the laws that it replaced.
        encoding: That of text files, where it cannot be told.

    Attributes:
        kept: How many cases `run` has given.
        skipped: How many documents it has skipped, by reason.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("cases.csv").write_text("id,text,articles\\na,窃取现金,264\\nb,,264\\n", encoding="utf-8")
        >>> ingestion = Ingestion(laws="刑法")
        >>> [case.articles for case in ingestion.run("cases.csv")], dict(ingestion.skipped)
        ([('264',)], {'no text': 1})
    """

    laws: Collection[str] = ()
    min_cases: int = 1
    mask: bool = True
    columns: Columns = field(default_factory=Columns)
    input_format: str | None = None
    on_skip: Callable[[RowId, str, str], None] | None = None
    current_law: bool = False
    encoding: str | None = None
    kept: int = field(default=0, init=False)
    skipped: Counter[str] = field(default_factory=Counter, init=False)

    def __post_init__(self) -> None:
        self.laws = law_names(self.laws)

    @property
    def read(self) -> int:
        """How many documents `run` has read."""
        return self.kept + self.skipped.total()

    def run(self, *paths: PathName) -> Iterator[DecidedCase]:
        """Make cases of judgments.

        Args:
            *paths: Files, folders and zips.

        Yields:
            The cases in order, read as they are needed.

        Example:
            >>> from pathlib import Path
            >>> _ = Path("cases.csv").write_text("id,text,articles\\na,He was beaten.,3\\nb,He was beaten.,3")
            >>> [case.id for case in Ingestion().run("cases.csv")]
            ['a']
        """
        reader = Reader(self.columns, self.input_format, encoding=self.encoding)
        rows = (row for name in reader.files(*paths) for row in reader.outcomes(name))
        cases = self._distinct(self.cases_in(progress.tracked("Reading judgments", rows)))
        for case in self._without_rare(cases) if self.min_cases > 1 else cases:
            self.kept += 1
            yield case

    def _skip(self, name: RowId, reason: str, detail: str = "") -> None:
        self.skipped[reason] += 1
        if self.on_skip:
            self.on_skip(name, reason, detail)

    def cases_in(self, rows: Iterable[Row | InputError]) -> Iterator[DecidedCase]:
        """The part of `run` that takes each row alone.

        Args:
            rows: As a `Reader` gives them, with an error in the place of each bad one.

        Yields:
            Their cases. Repeated facts and rare articles are still in.

        Example:
            >>> row = Row("line 1", {"text": "He was beaten.", "articles": "3"}, Columns())
            >>> [case.articles for case in Ingestion().cases_in([row, row])]
            [('3',), ('3',)]
        """
        for row in rows:
            try:
                if isinstance(row, InputError):
                    raise row
                case, reason, court = self._case(row)
            except InputError as error:
                self._skip("", why_unread(error), str(error))
                continue
            if self.current_law and not reason:
                articles, unknown = in_current_law(case.articles)
                reason = "only repealed rules" if case.articles and not articles else ""
                case = replace(case, articles=articles, unknown=(*case.unknown, *unknown))
            if self.laws and not reason:
                case = self._of_chosen_laws(case, court)
                reason = "" if case.articles else "no article of the chosen laws"
            if reason:
                self._skip(case.id, reason)
            else:
                yield replace(case, text=courts.mask_numbers(case.text)) if self.mask else case

    def _of_chosen_laws(self, case: DecidedCase, court: courts.Jurisdiction | None) -> DecidedCase:
        """A bare id, such as 3, is of the Criminal Law or of the Convention, and only the court tells which."""
        belongs = court.belongs if court else courts.belongs
        return case.with_articles(lambda article: any(belongs(article, law) for law in self.laws))

    def _case(self, row: Row) -> tuple[DecidedCase, str, courts.Jurisdiction | None]:
        """The row's case, the reason to skip it or "", and the jurisdiction if a judgment gave its articles."""
        document = row.document()
        case = DecidedCase(id=document.id, text=document.text, articles=())
        if not document.text.strip():
            return case, "no text", None
        try:
            judgment = courts.read_judgment(document.text)
        except LimitError as error:
            raise LimitError(at(row.place, error)) from None
        details: dict[str, Any] = {name: getattr(judgment, name, "") or own for name, own in row.details().items()}
        case = replace(case, **details)
        if judgment and (not judgment.skip or row.has("articles")):
            case = replace(case, outcome=outcome_of(document.text) or case.outcome)
        if row.has("articles") and (judgment is None or self.columns.articles):
            labelled = row.case()
            text = facts_or_text(judgment, case.text)
            return replace(case, text=text, articles=labelled.articles, unknown=labelled.unknown), "", None
        court = courts.jurisdiction_of(case.text)
        if judgment is None:
            return case, "not a whole judgment" if court else "not in Chinese or English", None
        findings: dict[str, Any] = {"violated": judgment.violated, "not_violated": judgment.not_violated}
        return replace(case, text=judgment.facts, articles=judgment.articles, **findings), judgment.skip, court

    def _distinct(self, cases: Iterable[DecidedCase]) -> Iterator[DecidedCase]:
        with closing(SeenFacts()) as seen:
            for case in cases:
                if seen.add(facts_key(case)):
                    yield case
                else:
                    self._skip(case.id, SAME_FACTS)

    def _without_rare(self, cases: Iterable[DecidedCase]) -> Iterator[DecidedCase]:
        """Counting needs every case, so they wait on disk and not in memory."""
        counts: Counter[str] = Counter()
        with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
            for case in cases:
                counts.update(case.articles)
                print(json.dumps(vars(case)), file=waiting)
            waiting.seek(0)
            for line in waiting:
                case = DecidedCase.from_dict(json.loads(line))
                if (common := case.with_articles(lambda article: counts[article] >= self.min_cases)).articles:
                    yield common
                else:
                    self._skip(case.id, "only rare articles")


class SeenFacts:
    """A set of `facts_key`s that spills to a temporary file, so that memory does not grow with an archive."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE seen (key TEXT PRIMARY KEY) WITHOUT ROWID")

    def add(self, key: str) -> bool:
        """Whether it is new."""
        try:
            return self._database.execute("INSERT OR IGNORE INTO seen VALUES (?)", [key]).rowcount > 0
        except sqlite3.OperationalError as error:
            raise OutputError(Message("cannot_write_temporary", error=error)) from error

    def close(self) -> None:
        self._database.close()


def law_names(laws: Iterable[str] | None) -> tuple[str, ...]:
    """A lone name is one law, and not one for each of its characters."""
    return tuple(filter(None, [laws] if isinstance(laws, str) else laws or ()))


def facts_key(case: Case) -> str:
    """The same for facts that differ only in spacing or in the width of their characters."""
    return hashlib.blake2b(
        "".join(unicodedata.normalize("NFKC", case.text).split()).encode(), digest_size=16
    ).hexdigest()


def why_unread(error: InputError) -> str:
    return "format not read" if isinstance(error, UnreadFormatError) else "unreadable"


def for_training(case: Case) -> DecidedCase:
    """A case that a person has labelled, as `ingest` gives one: of a judgment only the facts, and numbers masked."""
    judgment = courts.read_judgment(case.text)
    details: dict[str, Any] = {name: getattr(judgment, name, "") for name in DETAILS}
    text = courts.mask_numbers(facts_or_text(judgment, case.text))
    unknown = tuple(article for article in case.unknown if article not in case.articles)
    return DecidedCase(id=case.id, text=text, articles=case.articles, unknown=unknown, **details)


def typed_articles(typed: str) -> tuple[str, ...]:
    """The ids of the articles that a person has typed, as ids or as citations."""
    cited = [citation.article for citation in courts.find_citations(typed)]
    return article_ids(cited or re.sub(r"第?(\d+)条", r"\1", typed))
