"""What Subsumo needs to know of a jurisdiction, and why a document may yield no case."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from subsumo.records import Article, Citation, Judgment
from subsumo.text.language import Language


def _no_case_type(articles: Collection[str]) -> str:
    return ""


@dataclass(frozen=True, kw_only=True)
class Jurisdiction:
    """How to read one jurisdiction's judgments, citations and statutes.

    Args:
        name: As a model's `Coverage` gives it.
        language: That of its texts, by which a text is assigned to it.
        main_law: The law of an article id that names none.
        main_case_type: The type of the cases under that law.
        tagger: The name of its bundled tagger, if it has one.
        citations: Finds the citations in a text.
        judgment: Parses a text, or gives None if it is not a whole judgment.
        statute: Takes a statute's text, and the law's name or "", and gives its articles.
        belongs: Takes an article id and a law's name as typed, and says whether the article is of that law.
        is_boilerplate: Tells a sentence that most judgments have in some form, and that says nothing of the case.
        case_type_of: Takes article ids, and gives the type of the cases that have them, or "" if the ids do not tell.

    Example:
        >>> from subsumo.courts import JURISDICTIONS
        >>> [(known.name, known.main_case_type) for known in JURISDICTIONS]
        [('prc', 'criminal'), ('echr', 'human-rights')]
    """

    name: str
    language: Language
    main_law: str
    main_case_type: str
    tagger: str | None = None
    citations: Callable[[str], Iterator[Citation]]
    judgment: Callable[[str], Judgment | None]
    statute: Callable[[str, str], list[Article]]
    belongs: Callable[[str, str], bool]
    is_boilerplate: Callable[[str], bool]
    case_type_of: Callable[[Collection[str]], str] = field(default_factory=lambda: _no_case_type)


class Skip(StrEnum):
    WITHDRAWN = "withdrawn or settled"
    NOT_HEARD = "refused a hearing"
    PROCEDURAL = "procedural order"
    NO_RULING = "no ruling found"
    NO_FACTS = "no facts found"
    NO_ARTICLES = "the ruling cites no article"
    AWARD = "only awards just satisfaction"
    NO_FINDING = "no finding on a violation"
