"""The applicants and the respondent States of a Strasbourg judgment."""

import re
from collections.abc import Iterator

from subsumo.courts.echr.spacing import SingleSpaced
from subsumo.courts.found import Found

# Each State's usual name, and what else is found in its formal name or in its Government's.
_STATES = {
    "Albania": "Albanian", "Andorra": "Andorran", "Armenia": "Armenian", "Austria": "Austrian",
    "Azerbaijan": "Azerbaijani", "Belgium": "Belgian", "Bosnia and Herzegovina": "Bosnian", "Bulgaria": "Bulgarian",
    "Croatia": "Croatian", "Cyprus": "Cypriot", "Czech Republic": "Czech", "Denmark": "Danish", "Estonia": "Estonian",
    "Finland": "Finnish", "France": "French", "Georgia": "Georgian", "Germany": "German", "Greece": "Greek|Hellenic",
    "Hungary": "Hungarian", "Iceland": "Icelandic", "Ireland": "Irish", "Italy": "Italian", "Latvia": "Latvian",
    "Liechtenstein": "Liechtenstein", "Lithuania": "Lithuanian", "Luxembourg": "Luxembourg", "Malta": "Maltese",
    "Moldova": "Moldovan", "Monaco": "Monegasque", "Montenegro": "Montenegrin", "Netherlands": "Dutch",
    "North Macedonia": "Macedonian?", "Norway": "Norwegian", "Poland": "Polish", "Portugal": "Portuguese",
    "Romania": "Romanian", "Russia": "Russian", "San Marino": "San Marinese", "Serbia": "Serbian",
    "Slovakia": "Slovak(?:ian)?", "Slovenia": "Slovenian", "Spain": "Spanish", "Sweden": "Swedish",
    "Switzerland": "Swiss", "Turkey": "Turkish|Türkiye", "Ukraine": "Ukrainian", "United Kingdom": "British|Britain",
}  # fmt: skip
STATE = re.compile(
    rf"(?<!\w)(?<!Northern )(?:{'|'.join(f'({other}|{name})' for name, other in _STATES.items())})", re.IGNORECASE
)
_TITLES = (
    re.compile(r"In the case of (?P<applicant>.{1,200}?) v\.? (?P<states>.{0,200}?)The European"),
    re.compile(
        r"CASE OF (?P<applicant>(?!v\. )[^()]{1,200}?) [vV]\. ?(?P<states>.{0,200}?)(?:\(|JUDGMENT|Application)"
    ),
    re.compile(
        r"Application no\. [\d/]+ (?:by )?(?P<applicant>[^()]{1,120}?) against (?P<states>.{0,80}?)The European"
    ),
)
_AGAINST = re.compile(r"against (?P<states>[^(]{2,120}?) lodged")
_GOVERNMENT = re.compile(r"(?P<states>(?:\w+ ){1,2}Government(?: of [\w ]{4,60})?) ?\([“\"]the Government")
_LODGED_BY = re.compile(r"lodged .{0,400}?\bby (?!2\.)(.{5,900}?)(?:,? on \d|\d\. |\(“the applicants?”\)|represent)")
_PERSON = re.compile(
    r"\b(?:Mrs?|Ms|Miss|Dr|Sir)\.? ((?:(?!Th[ei]y?\b|On\b)"
    r"(?:[^\W\d_a-z][\w.’'-]*|(?:van|von|de[rnl]?|d[aio]s?|la)\b) ?){1,7})"
)


def read_applicants(head: SingleSpaced, opening: SingleSpaced) -> list[Found]:
    """As the first paragraph names them, or else as the title does."""
    lodged = _LODGED_BY.search(opening.text)
    people = (
        [opening.written(*name.span(1)) for name in _PERSON.finditer(opening.text, *lodged.span(1))] if lodged else []
    )
    titles = filter(None, (title.search(head.text) for title in _TITLES))
    return people or [head.written(*title.span("applicant")) for title in titles][:1]


def read_respondents(head: SingleSpaced, opening: SingleSpaced) -> list[Found]:
    """By their usual names, from the title or, where that has lost them, from the first paragraphs."""
    for part, pattern in *((head, title) for title in _TITLES), (opening, _AGAINST), (opening, _GOVERNMENT):
        if (match := pattern.search(part.text)) and (states := {s.value: s for s in _states(part, match)}):
            return list(states.values())
    return []


def _states(part: SingleSpaced, match: re.Match[str]) -> Iterator[Found]:
    for state in STATE.finditer(part.text, *match.span("states")):
        yield part.found(list(_STATES)[(state.lastindex or 1) - 1], *state.span())
