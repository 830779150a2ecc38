"""All the fields of a Strasbourg judgment, from its one outline."""

import re
from collections.abc import Sequence

from subsumo.courts.echr.judgments import COURT, Outline
from subsumo.courts.echr.laws import CASE_TYPE
from subsumo.courts.echr.metadata import read_head
from subsumo.courts.echr.rulings.appendix import applications_in, awards_in
from subsumo.courts.echr.rulings.awards import read_awards
from subsumo.courts.echr.rulings.findings import located_findings
from subsumo.courts.echr.spacing import SingleSpaced
from subsumo.courts.found import Fields, Found, distinct
from subsumo.records.extractions import Outcome

_COURT = re.compile(r"European\s+Court\s+of\s+Human\s+Rights", re.IGNORECASE)
# For a ruling that finds neither way. The first that matches decides.
_OTHER_OUTCOMES = {
    Outcome.STRUCK_OUT: re.compile(r"[Ss]trikes?\b|struck"),
    Outcome.JUST_SATISFACTION: re.compile(r"to pay|just satisfaction|Article (?:41|50)"),
    Outcome.INADMISSIBLE: re.compile(
        r"inadmissible|unable to|cannot (?:consider|examine|deal)|no jurisdiction|(?:Upholds|Allows)[^;]{0,60}objection"
    ),
    Outcome.PROCEDURAL: re.compile(r"revis(?:ion|e)|interpretation|preliminary objections?"),
}
_CAPITALS = r"[^\W\da-zß-ÿ]"
_OPINION = re.compile(
    r"(?:(?:JOINT|PARTLY|PARTIALLY|CONCURRING|DISSENTING|SEPARATE|INDIVIDUAL|AND),? ){1,7}OPINION (?:OF|BY) "
    rf"(?:{_CAPITALS}|[ ,.’'-](?!\(|[IA]\.? ?[A-Z]?[a-z])|(?<= )(?:de|van|von) ){{3,250}}(?![a-z])"
)
# Where paragraphs are run together, the opinion's first "I." or "A." follows the judge's name at once.
_END_OF_A_HEADING = re.compile(r"(?:(?<=\w{3})[IA]\.|[ ,.-])+\Z")
_MORE_APPLICATIONS = re.compile(r"\d\s+others?\b|see\s+appended")
_LONGEST_HEADING = 400


def read_fields(text: str) -> Fields | None:
    """None if the text is not a whole Strasbourg judgment."""
    if not (outline := Outline.of(text)):
        return None
    starts = outline.starts
    operative = text[starts["ruling"] : starts["signatures"]]
    ruling = SingleSpaced(operative, starts["ruling"])
    violated, not_violated = located_findings(operative, starts["ruling"])
    awards, has_all_awards = read_awards(ruling)
    outcome = _outcome(ruling, violated, not_violated)
    court, head = _COURT.search(text), read_head(text, starts["parties"])
    if _MORE_APPLICATIONS.search(text, 0, starts["parties"]):
        head["applications"] = distinct([*head["applications"], *applications_in(_appendix(text, starts["annex"]))])
    if not has_all_awards and (tabled := awards_in(_appendix(text, starts["annex"]))):
        awards, has_all_awards = awards + tabled, True
    return {
        "case_type": Found(CASE_TYPE, *court.span()) if court else CASE_TYPE,
        "court": Found(COURT, *court.span()) if court else COURT,
        **head,
        "outcome": outcome,
        "articles": distinct(violated + not_violated),
        "awards": awards,
        "violated": violated,
        "not_violated": not_violated,
        "opinions": _opinions(text, starts["annex"]),
        "unread": [name for name, is_read in (("outcome", outcome), ("awards", has_all_awards)) if not is_read],
    }


def _appendix(text: str, annex: int) -> SingleSpaced:
    start = max(text.find("APPENDIX", annex), annex)
    return SingleSpaced(text[start:], start)


def _outcome(ruling: SingleSpaced, violated: Sequence[Found], not_violated: Sequence[Found]) -> Found | None:
    if violated or not_violated:
        return (violated or not_violated)[0]._replace(value=Outcome.VIOLATION if violated else Outcome.NO_VIOLATION)
    matches = ((outcome, pattern.search(ruling.text)) for outcome, pattern in _OTHER_OUTCOMES.items())
    return next((ruling.found(outcome, *match.span()) for outcome, match in matches if match), None)


def _opinions(text: str, start: int) -> list[Found]:
    """Their headings. A long opinion repeats its own at the top of each page."""
    headings = []
    for word in re.compile(r"OPINION\s+(?:OF|BY)").finditer(text, start):
        first = max(word.start() - 80, start)
        line_end = re.compile(r"[\r\n](?!\s*[^\Wa-z]{2})|\Z").search(
            text, word.end() + 8, word.end() + _LONGEST_HEADING
        )
        part = SingleSpaced(text[first : line_end.start() if line_end else word.end()], first)
        if heading := _OPINION.search(part.text):
            # Word may only show a name in capitals, so a heading with a line to itself runs to the end of that.
            is_a_line = line_end and not re.search(r"[a-z] [a-z]{4}|\d", part.text[heading.end() :])
            words = _END_OF_A_HEADING.sub("", part.text[heading.start() :] if is_a_line else heading[0])
            headings.append(part.written(heading.start(), heading.start() + len(words)))
    return distinct(headings)
