"""Judgments to training cases."""

import hashlib
import json
import re
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from subsumo import courts, progress
from subsumo.courts.facts import facts_or_text
from subsumo.errors import InputError, LimitError, UnreadFormatError
from subsumo.formats.labels import article_ids
from subsumo.formats.readers import PathName, Reader
from subsumo.formats.rows import DETAILS, Columns, Row
from subsumo.records import Case, DecidedCase, RowId


@dataclass(kw_only=True)
class Ingestion:
    """`run` gives the cases, and counts here what it read and why it skipped the rest.

    `laws` keeps only those laws' articles, and `min_cases` only articles that so many cases have. `mask` hides
    identity, phone and account numbers. `on_skip` hears each skipped document's name, reason and any detail.
    """

    laws: Collection[str] = ()
    min_cases: int = 1
    mask: bool = True
    columns: Columns = field(default_factory=Columns)
    input_format: str | None = None
    on_skip: Callable[[RowId, str, str], None] | None = None
    kept: int = field(default=0, init=False)
    skipped: Counter[str] = field(default_factory=Counter, init=False)

    @property
    def read(self) -> int:
        return self.kept + self.skipped.total()

    def run(self, *paths: PathName) -> Iterator[DecidedCase]:
        cases = self._distinct(self._cases(paths))
        for case in self._without_rare(cases) if self.min_cases > 1 else cases:
            self.kept += 1
            yield case

    def _skip(self, name: RowId, reason: str, detail: str = "") -> None:
        self.skipped[reason] += 1
        if self.on_skip:
            self.on_skip(name, reason, detail)

    def _unreadable(self, error: InputError) -> None:
        self._skip("", "format not read" if isinstance(error, UnreadFormatError) else "unreadable", str(error))

    def _cases(self, paths: Iterable[PathName]) -> Iterator[DecidedCase]:
        reader = Reader(self.columns, self.input_format, self._unreadable)
        for row in progress.tracked("Reading judgments", reader.rows(*paths)):
            try:
                case, reason = self._case(row)
            except InputError as error:
                self._unreadable(error)
                continue
            if self.laws and not reason:
                case = case.with_articles(lambda article: any(courts.belongs(article, law) for law in self.laws))
                reason = "" if case.articles else "no article of the chosen laws"
            if reason:
                self._skip(case.id, reason)
            else:
                yield replace(case, text=courts.mask_numbers(case.text)) if self.mask else case

    def _case(self, row: Row) -> tuple[DecidedCase, str]:
        """The row's case, and the reason to skip it or ""."""
        document = row.document()
        case = DecidedCase(id=document.id, text=document.text, articles=())
        if not document.text.strip():
            return case, "no text"
        try:
            judgment = courts.read_judgment(document.text)
        except LimitError as error:
            raise LimitError(f"{row.place}: {error}") from None
        details: dict[str, Any] = {name: getattr(judgment, name, "") or own for name, own in row.details().items()}
        case = replace(case, **details)
        if row.has("articles") and (judgment is None or self.columns.articles):
            labelled = row.case()
            text = facts_or_text(judgment, case.text)
            return replace(case, text=text, articles=labelled.articles, unknown=labelled.unknown), ""
        if judgment is None:
            return case, "not a whole judgment" if courts.jurisdiction_of(case.text) else "not in Chinese or English"
        findings: dict[str, Any] = {"violated": judgment.violated, "not_violated": judgment.not_violated}
        return replace(case, text=judgment.facts, articles=judgment.articles, **findings), judgment.skip

    def _distinct(self, cases: Iterable[DecidedCase]) -> Iterator[DecidedCase]:
        seen: set[bytes] = set()
        for case in cases:
            digest = hashlib.blake2b(
                "".join(unicodedata.normalize("NFKC", case.text).split()).encode(), digest_size=16
            ).digest()
            if digest in seen:
                self._skip(case.id, "the same facts as an earlier case")
            else:
                seen.add(digest)
                yield case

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
