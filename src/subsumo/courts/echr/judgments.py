"""The sections of a Strasbourg judgment. Headings are found by their words, since line breaks are often lost."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from subsumo.courts.echr.citations import find_citations
from subsumo.courts.echr.laws import CASE_TYPE, is_strasbourg
from subsumo.courts.echr.metadata import read_metadata
from subsumo.courts.echr.rulings.findings import read_findings
from subsumo.courts.facts import joined_facts
from subsumo.courts.found import values_of
from subsumo.courts.jurisdiction import Skip
from subsumo.courts.sections import sections_from
from subsumo.records import Judgment
from subsumo.text import Span, sentences

COURT = "European Court of Human Rights"


def _pattern(written: str) -> re.Pattern[str]:
    return re.compile(written.replace(" ", r"\s{1,200}+"))


def _heading(words: str) -> re.Pattern[str]:
    """In capitals anywhere. In any letter case on a line of its own, or run together with the next paragraph."""
    on_its_line = rf"^[\t\x20#*]{{0,20}}+(?:[IVX]{{1,4}}\.\s{{0,20}}+)?(?:{words})[\t\x20*:]{{0,20}}+\r?$"
    run_together = rf"(?<=[.:])(?:{words})(?=\d{{1,3}}\.\s)"
    may_start = r"(?:(?=[A-Z]{2})|(?<![^\n.:]))"  # It rules out most places at once.
    return _pattern(rf"{may_start}(?:{words}|(?im:{on_its_line}|{run_together}))")


_FACTS = _heading(r"(?<!OF\s)THE FACTS|PROCEDURE AND (?:THE )?FACTS|SUBJECT[-\s]MATTER OF THE CASE|FACTS AND PROCEDURE")
_OTHER_FACTS = _heading(r"CIRCUMSTANCES OF THE CASES?|FACTS|PROCEDURE")
_AFTER_FACTS = _heading(
    r"(?:AS TO )?THE LAW|THE COURT['’]S ASSESSMENT|PROCEEDINGS BEFORE THE COMMISSION|FINAL SUBMISSIONS"
    r"|COMPLAINTS?(?![A-Z]|\s[A-Z]{2})|ALLEGED VIOLATIONS? OF|DOMESTIC LAW[A-Z\x20]{0,60}"
    r"|(?:THE )?(?:RELEVANT|APPLICABLE) (?:[A-Z,]{1,14}+ ){0,6}?(?:LAW|LEGISLATION|LEGAL|MATERIAL|PROVISIONS)"
    r"[A-Z\x20]{0,60}"
)
_LAW_SUBHEADING = _pattern(
    r"(?<![A-Za-z])(?:[B-H]|I{2,3})\.\s{0,20}+(?:The r|R)elevant (?:domestic|national|legislation|law|legal)"
)
_OPERATIVE = _pattern(
    r"(?=[FOTf])(?:F?OR THESE REASONS|THE COURT,? UNANIMOUSLY|(?i:For these reasons,? the Court)"
    r"(?=[^.]{0,80}?(?:1\s?\.\s{0,20}+)?(?:Holds|Declares|Decides|Dismisses|Joins|Rejects)))"
)
_RULES = re.compile("Holds|Held|holds|Declares|Decides|Dismisses|Joins|Rejects|Finds|Takes|Strikes|Upholds")
_AFTER_OPERATIVE = _pattern(
    r"Done (?:in|at) |(?:CONCURRING|DISSENTING|SEPARATE) OPINION|In accordance with Article 45|APPENDIX"
)
_OPINIONS = _pattern(r"(?:(?:JOINT|PARTLY) )*(?:CONCURRING|DISSENTING|SEPARATE) OPINION|APPENDIX")
_DELIVERS = _pattern(r"[Dd]elivers the following|decides as follows")
_STRASBOURG = _pattern(r"(?i:European Court of Human Rights)|Convention")
_STRAY_HEADING = _pattern(
    r"(?:\A\s{0,200}+(?:I\.\s{0,200}+)?(?i:(?:THE )?(?:PARTICULAR )?CIRCUMSTANCES OF THE CASES?))"
    r"|(?<![A-Za-z])(?:[IV]{1,3}|[A-H])\.\s{0,200}+\Z"
)

_FEWEST_CHARACTERS = 40


class Outline(NamedTuple):
    """Where each section starts, and the narrative of the facts with its offset."""

    starts: dict[str, int]
    narrative: str
    offset: int
    has_ruling: bool

    # `ingest` and `index` ask for a judgment's facts and then for its outcome. This keeps that to one parse.
    @staticmethod
    @lru_cache(1)
    def of(text: str) -> "Outline | None":
        """None if the text is not a whole judgment."""
        operative = _operative(text)
        end = operative.start() if operative else len(text)
        delivers = _DELIVERS.search(text, 0, end)
        start = delivers.end() if delivers else 0
        # Facts alone may start with their heading, so that is no sign of a whole judgment.
        if not (operative or delivers) or not _STRASBOURG.search(text):
            return None
        narrative, offset = _facts(text, start, end)
        after = _AFTER_OPERATIVE.search(text, operative.end()) if operative else None
        signatures = after.start() if after else len(text)
        opinions = _OPINIONS.search(text, signatures)
        starts = {
            "heading": 0,
            "parties": start,
            "facts": offset or start,
            "reasoning": offset + len(narrative) or start,
            "ruling": end,
            "signatures": signatures,
            "annex": opinions.start() if opinions else len(text),
        }
        return Outline(starts, narrative, offset, operative is not None)


def read_judgment(text: str) -> Judgment | None:
    """The facts and the findings of a judgment, or None for any other text."""
    if not (outline := Outline.of(text)):
        return None
    _, facts, spans = joined_facts(text, _without_giveaways(outline.narrative, outline.offset), " ")
    found = {"facts": facts, "fact_spans": spans, "court": COURT, **values_of(read_metadata(text))}
    found |= {"case_type": CASE_TYPE, "sections": sections_from(outline.starts, len(text))}
    if not outline.has_ruling:
        return Judgment(violated=(), not_violated=(), skip=Skip.NO_RULING, **found)
    ruling = text[outline.starts["ruling"] : outline.starts["signatures"]]
    violated, not_violated = read_findings(ruling)
    articles = tuple(dict.fromkeys(violated + not_violated))
    skip = _why_no_finding(ruling) if not articles else Skip.NO_FACTS if len(facts) < _FEWEST_CHARACTERS else ""
    return Judgment(articles=articles, violated=violated, not_violated=not_violated, skip=skip, **found)


def _operative(text: str) -> re.Match[str] | None:
    """The first "for these reasons" that a ruling follows: contents list one earlier, and a dissent may have one."""
    openings = _OPERATIVE.finditer(text)
    return next((found for found in openings if _RULES.search(text, found.end(), found.end() + 300)), None)


def _facts(text: str, start: int, end: int) -> tuple[str, int]:
    """From the heading to the domestic law, and its offset. The longest such stretch: contents repeat headings."""
    ends = [*(found.start() for found in _AFTER_FACTS.finditer(text, start, end)), end]
    for heading in (_FACTS, _OTHER_FACTS):
        spans = [(found.end(), ends[bisect_left(ends, found.end())]) for found in heading.finditer(text, start, end)]
        first, last = max(spans, key=lambda span: span[1] - span[0], default=(0, 0))
        if last - first >= _FEWEST_CHARACTERS:
            law = _LAW_SUBHEADING.search(text, first + _FEWEST_CHARACTERS, last)
            facts = text[first : law.start() if law else last]
            return _STRAY_HEADING.sub(lambda stray: " " * len(stray[0]), facts), first
    return "", 0


def _without_giveaways(facts: str, offset: int) -> Iterator[Span]:
    """Leave out each sentence that cites the Convention, which is mostly the complaint itself."""
    cited = [citation.start for citation in find_citations(facts) if is_strasbourg(citation.law)]
    for start, end, text in sentences(facts):
        if bisect_left(cited, start) == bisect_left(cited, end):
            yield Span(offset + start, offset + end, " ".join(text.split()))


def _why_no_finding(ruling: str) -> str:
    if re.search(r"[Ss]trike|struck", ruling):
        return Skip.WITHDRAWN
    if re.search(r"to\s+pay|just\s+satisfaction", ruling):
        return Skip.AWARD
    if re.search(r"inadmissible|unable\s+to|cannot\s+(?:consider|examine|deal)|no\s+jurisdiction", ruling):
        return Skip.NOT_HEARD
    return Skip.NO_FINDING
