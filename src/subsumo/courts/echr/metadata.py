"""What the cover and the first paragraph of a Strasbourg judgment say: its name, numbers, date, bench and parties."""

import re
from datetime import date

from subsumo.courts.echr.citations import MONTHS
from subsumo.courts.echr.parties import read_applicants, read_respondents
from subsumo.courts.echr.spacing import SingleSpaced
from subsumo.courts.found import Fields, Found, distinct

_TITLE = re.compile(r"CASE OF (.{1,200}?) ?(?:\((?:Applications?|\d+/)|JUDGMENT|Application)")
_APPLICATION = re.compile(r"(?<![\d/])\d{1,6}/\d\d(?![\d/])")
_NUMBERS = re.compile(
    r"(?i:applications? ?\(?n[o°]s?\b\.? ?|applications? \(?)(?=\d{1,6}/\d\d(?![\d/]))([^()]{4,2000}?)"
    r"(?=[()]|JUDGMENT|against|\Z)"
)
_DATE = re.compile(rf"(?<!\d)(\d{{1,2}})(?:st|nd|rd|th|er)? ?(?:[a-zéû]{{3,9}} ?/ ?)?((?i:{MONTHS})) ?(\d{{4}})")
_KIND = re.compile("JUDGMENT")
_END_OF_COVER = re.compile("In the case of|The European Court of Human Rights")
_DONE = re.compile(r"Done\s+in\s+(?:English|French)")
# A cover also dates what happened to the judgment later, or the earlier one that it completes.
_ANOTHER_DATE = re.compile(
    r"(?i:rectified|amended|revised|referred|judgment of|delivered judgment|final)(?: [^.•]{0,110})? (?i:on|of|in) \Z"
    r"|judgment of \Z"
)
_FORMATION = re.compile(
    r"(?:[Ss]itting|constituted)\b.{0,330}?(Grand Chamber|Chamber|Committee|plenary)"
    r"|(GRAND CHAMBER|PLENARY|CHAMBER|plenary)"
)
# The cover, the bench and the first paragraph of the procedure fit in this many characters.
_HEAD, _COVER = 6000, 2500
# "Done in English…" reaches its date within this many.
_CLOSING = 200


def read_metadata(text: str) -> dict[str, Found | None]:
    """The fields "title", "number" and "date"."""
    return _cover(SingleSpaced(text[:_HEAD]), text)


def read_head(text: str, procedure: int) -> Fields:
    """Those, and "applications", "formation", "respondents" and "parties". The text proper starts at `procedure`."""
    head, opening = SingleSpaced(text[:_HEAD]), SingleSpaced(text[procedure : procedure + _COVER], procedure)
    formation = _FORMATION.search(head.text, max(head.text.find("The European Court"), 0)) or _FORMATION.search(
        head.text
    )
    applicants, respondents = read_applicants(head, opening), read_respondents(head, opening)
    return {
        **_cover(head, text),
        "applications": distinct(_applications(head) + _applications(opening)),
        "formation": formation
        and head.found((formation[1] or formation[2]).title(), *formation.span(formation.lastindex or 0)),
        "respondents": respondents,
        "parties": [
            *({"name": name, "role": "applicant"} for name in applicants),
            *({"name": name, "role": "respondent"} for name in respondents),
        ],
    }


def _cover(head: SingleSpaced, text: str) -> dict[str, Found | None]:
    title = _TITLE.search(head.text)
    return {
        "title": title and head.written(*title.span(1)),
        "number": next(iter(_applications(head)), None),
        "date": _date(head, text),
    }


def _date(head: SingleSpaced, text: str) -> Found | None:
    """The one under the word JUDGMENT, or else that of the closing formula. A decision gives its own with the bench."""
    kind, bench = _KIND.search(head.text, 0, _COVER), _END_OF_COVER.search(head.text, 0, _COVER)
    if day := _first_date(head, kind.end() if kind else 0, bench.start() if bench else _COVER):
        return day
    done = _DONE.search(text)
    closing = done and _first_date(SingleSpaced(text[done.start() : done.end() + _CLOSING], done.start()), 0, _CLOSING)
    return closing or _first_date(head, 0, _COVER)


def _first_date(part: SingleSpaced, start: int, end: int) -> Found | None:
    for day in _DATE.finditer(part.text, start, end):
        if not _ANOTHER_DATE.search(part.text, max(day.start() - 130, 0), day.start()):
            return part.found(_iso_date(day), *day.span())
    return None


def _applications(part: SingleSpaced) -> list[Found]:
    listed = _NUMBERS.search(part.text)
    return (
        [part.written(*number.span()) for number in _APPLICATION.finditer(part.text, *listed.span(1))] if listed else []
    )


def _iso_date(written: re.Match[str]) -> str | None:
    try:
        return date(int(written[3]), MONTHS.split("|").index(written[2].title()) + 1, int(written[1])).isoformat()
    except ValueError:
        return None
