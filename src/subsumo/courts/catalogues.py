"""Catalogues from files, which may be published statutes or catalogues already."""

from collections.abc import Iterator

from subsumo.courts import JURISDICTIONS
from subsumo.errors import InputError
from subsumo.formats.readers import PathName, Reader
from subsumo.formats.tables.rows import Row
from subsumo.records import Article


def read_catalogue(*paths: PathName, law: str = "") -> list[Article]:
    """The articles in statutes and catalogues. `law` names a statute that has no title, for the ids.

    Where several files have an article, the first heading and the first text count.
    """
    catalogue: dict[str, Article] = {}
    for path in paths:
        own: dict[str, Article] = {}
        for row in Reader().rows(path):
            for article in _articles(row, law):
                if own.setdefault(article.id, article) != article:
                    raise InputError(f"{row.place}: article {article.id} is listed twice, in different words.")
                first = catalogue.get(article.id, article)
                catalogue[article.id] = Article(
                    id=first.id, title=first.title or article.title, text=first.text or article.text
                )
        if not own:
            raise InputError(f"{path}: No text.")
    return list(catalogue.values())


def _articles(row: Row, law: str) -> Iterator[Article]:
    if not row.is_whole_file:
        yield row.article()
        return
    text = row.document().text
    try:
        articles = max((jurisdiction.statute(text, law) for jurisdiction in JURISDICTIONS), key=len)
    except InputError as error:
        raise InputError(f"{row.place}: {error}") from None
    if not articles and text.strip():
        raise InputError(f'{row.place}: no articles found. Each must start a line, as in "第一条" or "Article 1".')
    yield from articles
