"""Judgments, citations and statutes. A new jurisdiction is a module here and an entry in `JURISDICTIONS`."""

from typing import TYPE_CHECKING

from subsumo._moved import released_names
from subsumo.courts import echr, prc
from subsumo.courts.jurisdiction import Jurisdiction
from subsumo.courts.masking import mask_numbers
from subsumo.records import Citation, Judgment
from subsumo.text.language import language_of

JURISDICTIONS: tuple[Jurisdiction, ...] = (prc.JURISDICTION, echr.JURISDICTION)

__all__ = [
    "JURISDICTIONS",
    "Jurisdiction",
    "belongs",
    "find_citations",
    "is_formula",
    "jurisdiction_of",
    "mask_numbers",
    "read_judgment",
]


def jurisdiction_of(text: str) -> Jurisdiction | None:
    language = language_of(text)
    return next((jurisdiction for jurisdiction in JURISDICTIONS if jurisdiction.language == language), None)


def find_citations(text: str) -> list[Citation]:
    """Every citation of an article, in any jurisdiction's style, in order."""
    found = (citation for jurisdiction in JURISDICTIONS for citation in jurisdiction.citations(text))
    return sorted(found, key=lambda citation: citation.start)


def read_judgment(text: str) -> Judgment | None:
    """The facts and the ruling, or None if `text` is not a whole judgment."""
    return next((found for jurisdiction in JURISDICTIONS if (found := jurisdiction.judgment(text))), None)


def is_boilerplate(sentence: str) -> bool:
    """Whether it is boilerplate, such as a list of the evidence or the applicant's year of birth."""
    return any(jurisdiction.is_boilerplate(sentence) for jurisdiction in JURISDICTIONS)


def belongs(article: str, law: str) -> bool:
    """Whether an article id is of `law`, which may be written in full or short."""
    return any(jurisdiction.belongs(article, law) for jurisdiction in JURISDICTIONS)


if not TYPE_CHECKING:  # Or mypy would accept any name here.
    __getattr__ = released_names(__name__)
