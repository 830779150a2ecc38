"""The Civil Code's article for each one of the nine laws that it replaced in 2021.

`successors.tsv` is the map. Articles with almost the same wording were paired by text, and the rest are model-labelled.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from subsumo.courts.prc.laws import CIVIL_CODE, article_id
from subsumo.formats.packaged import packaged_rows


class Succession(NamedTuple):
    """`relation` is "same", "changed" or "none". `articles` are of the Civil Code, the main one first."""

    relation: str
    articles: tuple[str, ...]
    what_changed: str


def succession(article: str) -> Succession | None:
    """What became of an article of a repealed law, or None for any other.

    Example:
        >>> succession("合同法:107")
        Succession(relation='same', articles=('民法典:577',), what_changed='')
    """
    return _successions().get(article)


def in_current_law(articles: Iterable[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A case's articles as today's law numbers them, and those of which the case tells nothing.

    The second are the successors of rules that changed: the case might be decided otherwise under them.
    """
    current, unknown = list[str](), list[str]()
    for article in articles:
        if (found := succession(article)) is None:
            current.append(article)
        elif found.relation == "same":
            # Of an article that was split, nobody knows which part the court applied.
            current.append(found.articles[0])
            unknown += found.articles[1:]
        else:
            unknown += found.articles
    return tuple(dict.fromkeys(current)), tuple(id_ for id_ in dict.fromkeys(unknown) if id_ not in current)


@cache
def _successions() -> dict[str, Succession]:
    return {
        article: Succession(relation, tuple(article_id(CIVIL_CODE, n) for n in numbers.split(",") if n), change)
        for article, relation, numbers, _, change in packaged_rows(__package__, "successors.tsv")
    }
