"""The Convention, its protocols and other laws, as English text names them."""

import re
from collections.abc import Collection

from subsumo.text.law_names import PROTOCOL, protocol_number
from subsumo.text.law_names import SPACE as SPACE

CONVENTION, CASE_TYPE = "Convention", "human-rights"
LAST_ARTICLE = 59
_PROTOCOL_NAME = "Protocol No. "
_PROTOCOL_ID = re.compile(r"P\d\d?-\d\d?")


def protocol_name(found: re.Match[str]) -> str:
    """The law that a match of `PROTOCOL` names."""
    return f"{_PROTOCOL_NAME}{protocol_number(found)}"


def is_protocol(law: str) -> bool:
    return law.removeprefix(_PROTOCOL_NAME).isdigit()


def is_strasbourg(law: str) -> bool:
    return law == CONVENTION or is_protocol(law)


def article_id(law: str, article: str) -> str:
    if is_protocol(law):
        return f"P{law.removeprefix(_PROTOCOL_NAME)}-{article}"
    return article if law in (CONVENTION, "") else f"{law}:{article}"


def case_type_of(articles: Collection[str]) -> str:
    """Only a protocol's article shows that the others are the Convention's, as any law has an article 3."""
    return CASE_TYPE if any(map(_PROTOCOL_ID.fullmatch, articles)) else ""


def belongs(article: str, law: str) -> bool:
    """The Convention includes its protocols."""
    if protocol := re.fullmatch(PROTOCOL, law.strip()):
        return article.startswith(article_id(protocol_name(protocol), ""))
    return law.strip().lower() in ("convention", "echr") and ":" not in article
