"""Judgments, citations and statutes. A new jurisdiction is a module here and an entry in `_jurisdictions`."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from subsumo._moved import released_names
from subsumo.courts.jurisdiction import Jurisdiction
from subsumo.courts.masking import mask_numbers
from subsumo.records import Citation, Judgment
from subsumo.text.language import language_of

JURISDICTIONS: tuple[Jurisdiction, ...]  # What `_jurisdictions` gives.

__all__ = [
    "JURISDICTIONS",
    "Jurisdiction",
    "belongs",
    "find_citations",
    "is_boilerplate",
    "is_formula",
    "jurisdiction_of",
    "mask_numbers",
    "read_judgment",
]


@cache
def _jurisdictions() -> tuple[Jurisdiction, ...]:
    """Imported on first use, since their patterns take a fifth of a second to compile and prediction needs none."""
    from subsumo.courts import echr, prc

    return prc.JURISDICTION, echr.JURISDICTION


def jurisdiction_of(text: str) -> Jurisdiction | None:
    """The jurisdiction whose language a text is in.

    Args:
        text: Any text.

    Returns:
        One of `JURISDICTIONS`, or None for another language.

    Example:
        >>> jurisdiction_of("被告人甲某窃取他人手机一部。").name
        'prc'
    """
    language = language_of(text)
    return next((jurisdiction for jurisdiction in _jurisdictions() if jurisdiction.language == language), None)


def find_citations(text: str) -> list[Citation]:
    """Every citation of an article, in any jurisdiction's style.

    Args:
        text: Any text.

    Returns:
        The citations, in the text's order.

    Example:
        >>> [citation.article for citation in find_citations("He relied on Articles 3 and 13 of the Convention.")]
        ['3', '13']
    """
    found = (citation for jurisdiction in _jurisdictions() for citation in jurisdiction.citations(text))
    return sorted(found, key=lambda citation: citation.start)


def read_judgment(text: str) -> Judgment | None:
    """Parse a whole judgment.

    Args:
        text: A PRC or a Strasbourg judgment.

    Returns:
        Its sections, facts and applied articles, or None if the text is not a whole judgment.

    Example:
        >>> read_judgment("被告人甲某窃取手机。本院认为，依照《刑法》第二百六十四条，判决如下：拘役三个月。").articles
        ('264',)
        >>> read_judgment("被告人甲某窃取手机。") is None
        True
    """
    return next((found for jurisdiction in _jurisdictions() if (found := jurisdiction.judgment(text))), None)


def is_boilerplate(sentence: str) -> bool:
    """Whether a sentence is one that most judgments have in some form.

    Args:
        sentence: One sentence.

    Returns:
        True for one such as a list of the evidence, or the applicant's year of birth.

    Example:
        >>> is_boilerplate("The applicant was born in 1970."), is_boilerplate("The guards beat the applicant.")
        (True, False)
    """
    return any(jurisdiction.is_boilerplate(sentence) for jurisdiction in _jurisdictions())


def belongs(article: str, law: str) -> bool:
    """Whether an article is of a law.

    Args:
        article: The article's id.
        law: The law's name, in full or short.

    Returns:
        True if it is. The Convention includes its protocols.

    Example:
        >>> belongs("264", "中华人民共和国刑法"), belongs("民法典:264", "刑法")
        (True, False)
    """
    return any(jurisdiction.belongs(article, law) for jurisdiction in _jurisdictions())


if not TYPE_CHECKING:  # Or mypy would accept any name here.

    def __getattr__(name):
        if name in ("echr", "prc"):
            return import_module(f"{__name__}.{name}")
        return _jurisdictions() if name == "JURISDICTIONS" else released_names(__name__)(name)
