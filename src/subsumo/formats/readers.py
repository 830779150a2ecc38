"""Files to documents, cases and catalogues. A new format is one function in `_READERS`."""

import json
import os
from collections.abc import Callable, Iterator

from subsumo.errors import InputError, LimitError
from subsumo.formats.rows import Row
from subsumo.formats.source import Source
from subsumo.records import Article, Case, Document

PathName = str | os.PathLike[str]


def read_documents(*paths: PathName) -> Iterator[Document]:
    """The texts in `paths`, in order, read as they are needed."""
    return (row.document() for row in _rows(paths))


def read_cases(*paths: PathName) -> Iterator[Case]:
    """The labelled cases in `paths`, in order, read as they are needed."""
    return (row.case() for row in _rows(paths))


def read_catalogue(*paths: PathName) -> list[Article]:
    """The articles in `paths`. Where several files list an article, the first that says anything of it counts."""
    catalogue: dict[str, Article] = {}
    for path in paths:
        own: dict[str, Article] = {}
        for row in _rows((path,)):
            article = row.article()
            if own.setdefault(article.id, article) != article:
                raise InputError(f"{row.place}: article {article.id} is listed twice, in different words.")
            if article.id not in catalogue or not catalogue[article.id].definition.strip():
                catalogue[article.id] = article
    return list(catalogue.values())


def _rows(paths: tuple[PathName, ...]) -> Iterator[Row]:
    for path in paths:
        source = Source(os.fspath(path))
        yield from _READERS.get(source.suffix, _plain_text)(source)


def _plain_text(source: Source) -> Iterator[Row]:
    yield Row(source.name, {"id": source.name, "text": source.text()})


def _json_lines(source: Source) -> Iterator[Row]:
    for number, line in source.lines():
        if not line.strip():
            continue
        place = f"{source.name}, line {number}"
        try:
            values = json.loads(line, strict=False)
        except ValueError as error:
            reason = f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
            raise InputError(f"{place}: not valid JSON ({reason}). Write one object a line.") from None
        except RecursionError:
            raise LimitError(f"{place}: the JSON is nested too deeply.") from None
        if not isinstance(values, dict):
            raise InputError(f'{place}: not a JSON object. Write one a line, as in {{"id": "a", "text": "..."}}.')
        yield Row(place, values)


_READERS: dict[str, Callable[[Source], Iterator[Row]]] = {
    ".json": _json_lines,
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
}
