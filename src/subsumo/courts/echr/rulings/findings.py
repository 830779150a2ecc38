"""What the operative part of a Strasbourg judgment found violated, and not violated."""

import re
from collections.abc import Iterator

from subsumo.courts.echr.citations import find_citations
from subsumo.courts.echr.laws import is_protocol, is_strasbourg
from subsumo.courts.echr.spacing import SingleSpaced
from subsumo.courts.found import Found
from subsumo.records import Citation

_VERB = re.compile(
    r"(Holds?|Held|Finds|Concludes|Declares|Decides|Dismisses|Rejects|Joins|Reserves|Invites|Takes|Strikes|Upholds"
    r"|(?:(?<=\d\. )|(?<=; )|(?<= and ))(?:holds|finds|declares|decides|dismisses|rejects|joins))"
)
_FINDS = re.compile(r"[Hh]olds?|Held|[Ff]inds|Concludes|[Dd]ecides|[Dd]eclares[^.;]{0,40} that there")
_AWARD = re.compile("to pay|finding of")
_REFERS_BACK = re.compile(r"(?:that|this|those|these|said|same) (?:[Aa]rticle|provision|paragraph)|thereof|of it\b")
_CLAUSE_END = re.compile(
    r";|,? (?:and|but),? (?:by \w+ votes? to \w+,? |unanimously,? )?(?=that |there ha|no violation|a violation)|, but "
)
_UNDECIDED = re.compile(
    r"(?:un|not (?:\w+ )?)necessary|no (?:need|call|cause|reason)|need not|no separate (?:issue|question|examination)"
    r"|whether|not (?:required|called)|victim|just satisfaction|cannot|unable|jurisdiction to|allegation of"
)
_BREACH = re.compile(
    r"violat(?:ions?|ed|es?)\b|breach(?:es|ed)?\b|infring|contraven|contrary to"
    r"|(?:fail\w{0,4}|not) (?:to )?(?:compl(?:y|ied)|fulfil|discharge|meet)|has complied|hindrance|hindered"
)
_DENIED = re.compile(r"\b(?:no|not|nor|neither|never)\b(?: [\w-]+,?){0,7} \Z")
_NOT_MADE_OUT = re.compile(r"not been (?:made out|established|substantiated)")
_TOGETHER = re.compile(
    r"(?:conjunction|together|combination|combined|connection|read|taken) (?:with|to)"
    r"|light of|purposes of|meaning of|\+"
)
_ALSO = re.compile(r"(?:\band|\bor|\bnor|,|as well as)(?: also)?(?: \(\w\))? (?P<of>of )?(?:the )?\Z")
# The rights of Section I, and the duties of States: to let people apply, to help the Court, and to obey it.
# Until 1998 the first two were Articles 25 and 28.
_CAN_BE_VIOLATED = {*map(str, range(1, 19)), "25", "28", "34", "38", "46"}
_ANCILLARY = {"13", "14", "18"}


def read_findings(operative: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The articles violated and those not violated. One may be in both, for different complaints."""
    violated, not_violated = located_findings(operative)
    return tuple(found.value for found in violated), tuple(found.value for found in not_violated)


def located_findings(operative: str, offset: int = 0) -> tuple[list[Found], list[Found]]:
    """`read_findings`, each with the clause that makes it. `operative` starts at `offset` in the judgment."""
    found: dict[bool, dict[str, Found]] = {True: {}, False: {}}
    spaced = SingleSpaced(operative, offset)
    opening, *parts = _VERB.split(spaced.text)
    last_named: list[str] = []
    at = len(opening)
    for verb, provision in zip(parts[::2], parts[1::2], strict=True):
        is_finding = _FINDS.match(verb + provision)
        at, next_verb = at + len(verb), at + len(verb + provision)
        for number, clause in enumerate(_CLAUSE_END.split(_AWARD.split(provision, 1)[0])):
            at = spaced.text.index(clause, at)
            cited = [citation for citation in find_citations(clause) if is_strasbourg(citation.law)]
            breach = _BREACH.search(clause)
            if is_finding and breach and not _UNDECIDED.search(clause, 0, breach.start()):
                # "Article 6 applies; there has been a violation of that provision" names its article earlier.
                refers_back = not cited and (number or _REFERS_BACK.search(clause))
                for article in last_named if refers_back else _ruled_on(clause, _objects(breach, cited)):
                    found[not _is_denied(breach)].setdefault(article, spaced.found(article, at, at + len(clause)))
            last_named = list(_ruled_on(clause, cited)) or last_named
        at = next_verb
    return list(found[True].values()), list(found[False].values())


def _is_denied(breach: re.Match[str]) -> bool:
    before = breach.string[max(breach.start() - 100, 0) : breach.start()]
    return bool(_DENIED.search(before) or _NOT_MADE_OUT.search(breach.string)) or breach[0] == "has complied"


def _objects(breach: re.Match[str], cited: list[Citation]) -> list[Citation]:
    """What was breached follows the word, except in "Article 8 has been violated"."""
    before = [citation for citation in cited if citation.start < breach.start()]
    auxiliaries = "been ", "was ", "were ", "not "
    is_passive = breach[0] in ("violated", "breached") and breach.string.endswith(auxiliaries, 0, breach.start())
    return before if before and is_passive else cited[len(before) :] or before


def _ruled_on(clause: str, cited: list[Citation]) -> Iterator[str]:
    """The first article and those listed with it.

    "14 in conjunction with 8" rules on Article 14 alone. "8 in conjunction with 14" rules on both, because
    Article 14 cannot be violated in any other way.
    """
    is_partner, end, leader = False, 0, ""
    for n, citation in enumerate(cited):
        gap, end = clause[end : citation.start], citation.end
        also = _ALSO.search(gap[-40:])
        starts_anew = also and also["of"]
        is_joined = bool(n and _TOGETHER.search(gap[-60:]) and not starts_anew)
        is_partner = is_joined or (is_partner and not starts_anew)
        if not (is_protocol(citation.law) or citation.article in _CAN_BE_VIOLATED):
            continue
        if not is_partner and (not n or also or len(gap) < 6):
            leader = citation.article
            yield leader
        elif is_joined and citation.article in _ANCILLARY and leader not in _ANCILLARY:
            yield citation.article
