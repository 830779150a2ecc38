"""Catalogues from files, which may be published statutes or catalogues already."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from os import PathLike

from subsumo.courts import JURISDICTIONS, jurisdiction_of
from subsumo.errors import InputError
from subsumo.formats.readers import PathName, Reader, kind_at
from subsumo.formats.tables.rows import Row
from subsumo.messages import Message, at
from subsumo.records import Article


def read_catalogue(*paths: PathName, law: str = "", encoding: str | None = None) -> list[Article]:
    """The articles in statutes and catalogues.

    Args:
        *paths: Files or folders. Where several have an article, the first heading and the first text count.
        law: The name of a statute that has no title, for the ids.
        encoding: That of text files, where it cannot be told.

    Returns:
        One entry an id, in the order of the files.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("articles.csv").write_text("id,title\\n264,盗窃罪\\n", encoding="gb18030")
        >>> read_catalogue("articles.csv", encoding="gb18030")[0].title
        '盗窃罪'
    """
    catalogue: list[Article] = []
    for path in paths:
        own: dict[str, Article] = {}
        for row in Reader(encoding=encoding).rows(path):
            for article in articles_in(row, law):
                if own.setdefault(article.id, article) != article:
                    raise InputError(Message("article_listed_twice", place=row.place, id=article.id))
        if not own:
            raise InputError(at(path, Message("no_text")))
        catalogue += own.values()
    return _merged(catalogue)


def read_statutes(paths: Iterable[PathName], *, encoding: str | None = None) -> list[Article]:
    """As `read_catalogue`, but the Criminal Law and the Convention, whose bare ids collide, are kept apart."""
    by_jurisdiction: dict[object, list[Article]] = {}
    for path in paths:
        articles = read_catalogue(path, encoding=encoding)
        wording = " ".join(article.definition for article in articles)
        by_jurisdiction.setdefault(jurisdiction_of(wording), []).extend(articles)
    return [article for articles in by_jurisdiction.values() for article in _merged(articles)]


def as_articles(given: Iterable[Article | PathName] | PathName | None) -> list[Article]:
    """Articles as a caller gives them: as records, or as the files that have them."""
    if isinstance(given, str | PathLike):
        return read_statutes([given])
    entries = list(given) if isinstance(given, Iterable) else [] if given is None else [given]
    paths = [entry for entry in entries if not isinstance(entry, Article)]
    for path in paths:
        if not isinstance(path, PathLike) and not (isinstance(path, str) and kind_at(path)):
            raise InputError(Message("articles_expected", value=repr(path)[:60]))
    return [entry for entry in entries if isinstance(entry, Article)] + read_statutes(paths)


def _merged(articles: Iterable[Article]) -> list[Article]:
    """One entry an id, each of whose fields is the first that is not empty."""
    merged: dict[str, Article] = {}
    for article in articles:
        first = merged.get(article.id, article)
        merged[article.id] = replace(article, **{name: value for name, value in vars(first).items() if value})
    return list(merged.values())


def articles_in(row: Row, law: str) -> Iterator[Article]:
    """A table's row as an article, or the articles of a whole statute, whose name may be given as `law`."""
    if not row.is_whole_file:
        yield row.article()
        return
    text = row.document().text
    try:
        articles = max((jurisdiction.statute(text, law) for jurisdiction in JURISDICTIONS), key=len)
    except InputError as error:
        raise InputError(at(row.place, error)) from None
    if not articles and text.strip():
        raise InputError(Message("no_articles_found", place=row.place))
    yield from articles
