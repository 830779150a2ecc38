"""What Subsumo needs to know of a jurisdiction, and why a document may yield no case."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from subsumo.records import Article, Citation, Judgment
from subsumo.text.language import Language


@dataclass(frozen=True, kw_only=True)
class Jurisdiction:
    """`tagger` names a bundled tagger. `judgment` gives None for a text that is not one.

    An article id without a law's name is of the `main_law`, whose cases are of the `main_case_type`.

    `statute` takes a text, and the law's name or "". `belongs` takes an article id and a law's name as typed.
    `is_boilerplate` tells a sentence that most judgments have in some form, and that says nothing of what happened.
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


class Skip(StrEnum):
    WITHDRAWN = "withdrawn or settled"
    NOT_HEARD = "refused a hearing"
    PROCEDURAL = "procedural order"
    NO_RULING = "no ruling found"
    NO_FACTS = "no facts found"
    NO_ARTICLES = "the ruling cites no article"
    AWARD = "only awards just satisfaction"
    NO_FINDING = "no finding on a violation"
