"""The Convention, its protocols and other laws, as English text names them."""

import re

CONVENTION = "Convention"
LAST_ARTICLE = 59
# Word processors leave any white space between words, and zero-width characters too.
SPACE = r"[\s\u200b-\u200d\u2060\ufeff]"

_ORDINALS = (
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"
    "|eleventh|twelfth|thirteenth|fourteenth|fifteenth|sixteenth"
)
PROTOCOL = (
    rf"(?i:Protocol{SPACE}*+\(?(?:(?:No|Nr|N°|Nº|number){SPACE}*+\.?{SPACE}*+)?(?P<protocol>\d{{1,2}}+)(?!\d)\)?"
    rf"|(?P<ordinal>{_ORDINALS}|\d{{1,2}}(?:st|nd|rd|th)|additional){SPACE}++(?:additional{SPACE}++)?Protocol"
    rf"(?!{SPACE}*+(?:No|I\b)))"
)
_PROTOCOL_NAME = "Protocol No. "


def protocol_name(found: re.Match[str]) -> str:
    """The law that a match of `PROTOCOL` names. The Additional Protocol is the first."""
    written = (found["protocol"] or found["ordinal"]).lower()
    ordinals = _ORDINALS.split("|")
    number = ordinals.index(written) + 1 if written in ordinals else int(re.sub(r"\D", "", written) or 1)
    return f"{_PROTOCOL_NAME}{number}"


def is_protocol(law: str) -> bool:
    return law.removeprefix(_PROTOCOL_NAME).isdigit()


def is_strasbourg(law: str) -> bool:
    return law == CONVENTION or is_protocol(law)


def article_id(law: str, article: str) -> str:
    if is_protocol(law):
        return f"P{law.removeprefix(_PROTOCOL_NAME)}-{article}"
    return article if law in (CONVENTION, "") else f"{law}:{article}"


def belongs(article: str, law: str) -> bool:
    """The Convention includes its protocols."""
    if protocol := re.fullmatch(PROTOCOL, law.strip()):
        return article.startswith(article_id(protocol_name(protocol), ""))
    return law.strip().lower() in ("convention", "echr") and ":" not in article
