"""A dropped file as cases or as a statute. These functions run in a worker process: see `uploads.in_worker`."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from subsumo.courts.catalogues import articles_in
from subsumo.errors import InputError, NoTextError, SubsumoWarning
from subsumo.formats.readers import Reader
from subsumo.formats.tables.rows import Columns, Row
from subsumo.messages import Message, at
from subsumo.records import Article
from subsumo.web.limits import Limits
from subsumo.web.page.advice import Problem, problem

_LONGEST_NAME = 1_000
_MOST_ARTICLES = 20_000

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Answers:
    """The user's answers to an `advice.Question`."""

    column: str | None = None
    encoding: str | None = None
    law: str = ""


@dataclass
class Read(Generic[_Item]):
    items: list[_Item] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def read_cases(answers: Answers, name: str, content: bytes, limits: Limits) -> Read[dict[str, Any]]:
    """Each case's name and text."""
    return _read(lambda row: [_case(name, row, limits)], answers, name, content, limits)


def read_precedents(answers: Answers, name: str, content: bytes, limits: Limits) -> Read[dict[str, Any]]:
    """As `read_cases`, with the articles, court and date that a table may give."""

    def precedent(row: Row) -> Iterator[dict[str, Any]]:
        articles = row.case().articles if row.has("articles") else ()
        yield _case(name, row, limits) | row.details() | {"articles": articles}

    return _read(precedent, answers, name, content, limits)


def read_statute(answers: Answers, name: str, content: bytes, limits: Limits) -> Read[Article]:
    """A catalogue has a row for each article, so it may have more rows than a file of cases."""
    limits = replace(limits, cases_in_a_file=_MOST_ARTICLES)
    return _read(lambda row: articles_in(row, answers.law), answers, name, content, limits)


def _case(name: str, row: Row, limits: Limits) -> dict[str, Any]:
    document = row.document()
    try:
        limits.check_text(document.text)
        if not document.text.strip():
            raise NoTextError(Message("no_text"))
    except InputError as error:
        raise InputError(at(row.place, error)) from None
    id_ = str(document.id)
    if id_ == row.place and not row.is_whole_file:  # It has no id, and its place is worded in English.
        id_ = re.sub(", (?:line|row|item) ", " #", id_)
    return {"name": id_[-_LONGEST_NAME:], "text": document.text, "file": "" if name in id_ else name}


def _read(
    convert: Callable[[Row], Iterable[_Item]], answers: Answers, name: str, content: bytes, limits: Limits
) -> Read[_Item]:
    read, rows, characters = Read[_Item](), 0, 0
    reader = Reader(Columns(text=answers.column), encoding=answers.encoding)
    with warnings.catch_warnings(record=True, action="always", category=SubsumoWarning) as caught:
        for row in reader.outcomes(name, content):
            try:
                if isinstance(row, InputError):
                    raise row
                characters += sum(len(value) for value in row.values.values() if isinstance(value, str))
                read.items += list(convert(row))
            except InputError as error:
                found = problem(name, error)
                # Every row of a table raises the same question, which is asked once.
                if found.question and any(found.question == own.question for own in read.problems):
                    continue
                read.problems.append(found)
            limits.check_file(name, rows := rows + 1, characters)
    remarks = [warning.message for warning in caught if warning.category is SubsumoWarning]
    if not (read.items or read.problems or remarks):
        read.problems.append(problem(name, Message("no_text")))
    read.problems += [problem(name, remark, is_skipped=not read.items) for remark in remarks]
    return read
