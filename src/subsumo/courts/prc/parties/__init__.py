"""The parties of a PRC judgment and its cause of action, from the list at its head and the sentence that follows."""

import re
from collections.abc import Iterator

from subsumo.courts.found import Found
from subsumo.courts.prc.excerpt import Excerpt
from subsumo.courts.prc.normalisation import squeeze
from subsumo.courts.prc.parties.caption import read_caption
from subsumo.courts.prc.parties.roles import AGENT, NAME, NO_NAME, ROLE, ROLES, Party
from subsumo.courts.prc.sections import Outline

_BRACKET_IN_A_NAME = r"\([甲乙丙丁]\)|\([^(),。;:]{1,8}\)(?<!公司\))[^,。;:、()]{0,25}?(?:公司|中心|[厂店社所行院部])"
_ENTRY = re.compile(
    rf"{ROLES}(?:自报|自称)?(?P<name>{NAME}{{1,60}}?)"
    rf"(?=[,。;:、]|(?!(?={NAME})(?:{_BRACKET_IN_A_NAME}))\(|\.(?![A-Za-z\u4e00-\u9fff])|现[羁押在住被关]|现于"
    rf"|[男女](?:[×\d]+年|汉族)|曾?因|曾?于\d|{ROLE}"
    rf"|{AGENT}|\Z)"
)
# The first words about the proceedings, which end the list.
_PROCEEDINGS = re.compile(
    r"(?:纠纷|争议)[^,。]{0,8}案|起诉书|提起(?:公诉|上诉|诉讼|控诉)|指控|不服|一案,(?!于?\d+年\d+月\d+日被)"
    r"|本院(?:于[^,。]{0,12})?(?:依法)?(?:立案|受理|收到)"
)
_CAUSE_ON_ITS_OWN = re.compile(r"案由:([^,。;:]{2,30}?(?:纠纷|争议))")
_APPEARS = re.compile(
    rf"(?<![的与向给还付])(?P<role>[原被]告|起诉人)(?P<name>(?:(?![原被]告|及其|委托|本案){NAME}){{2,40}}?)"
    r"(?:\([^()]*\))?"
    r"(?=,?(?:均?到庭|经[本传公合依]|未到庭|未[作予]?答辩|无正当|[及的之]?其?(?:共同)?(?:委托|法定)|向本院提|[诉辩]称"
    r"|应?[于在自]本?判决))"
)
_NOT_A_PERSON = re.compile(
    r"^(?:[方应于在对向未已亦也均则又就所提认要请主支给偿返归赔承负共立]|双方|本人|公司)..?.?$(?<![某\d])|[的了]|双方"
    r"|本人"
)
_CHARGED = re.compile(r"犯([^,。;]{2,40}?罪)(?!所得|活动)")


def read_parties(outline: Outline) -> tuple[list[Party], Found | None]:
    """The parties in order, and the cause of action, which in a criminal case is the first charge brought."""
    head = Excerpt.of(outline.document, outline.heading_end, outline.reasoning)
    proceedings = _PROCEEDINGS.search(head.text)
    end = _caption_start(head, proceedings.start()) if proceedings else max(outline.narrative - head.start, 0)
    listed = list(_listed(head, end))
    if outline.case_type == "criminal":
        charged = _CHARGED.search(head.text, end, end + 400)
        return _distinct(listed), charged and head.found(charged[1], *charged.span(1))
    named, cause = read_caption(head, end, [squeeze(party.name.value) for party in listed])
    parties = listed if len(listed) > 1 else listed + named
    # Some captions say only "the above parties", and a publisher may have dropped the list.
    roles = {party.role.value for party in parties}
    if not listed and (roles <= {"原告"} or roles <= {"被告"}):
        body = Excerpt.of(outline.document, outline.heading_end, len(outline.document.text))
        parties += [party for party in _appearing(body) if party.role.value not in roles]
    if not listed and len({party.role.value for party in parties}) < 2:
        title = Excerpt.of(outline.document, 0, outline.heading_end)
        roles = {party.role.value for party in parties}
        parties += [party for party in read_caption(title, 0, [])[0] if party.role.value not in roles]
    if not cause and (labelled := _CAUSE_ON_ITS_OWN.search(head.text)):
        cause = head.found(labelled[1], *labelled.span(1))
    return _distinct(parties), cause


def _caption_start(head: Excerpt, position: int) -> int:
    start = head.text.rfind("。", 0, position) + 1
    roles = re.compile(ROLE).finditer(head.text, start, position)
    return max(
        (
            role.start()
            for role in roles
            if head.follows_a_gap(role.start()) and head.text[role.start() - 1] not in "与诉、及"
        ),
        default=start,
    )


def _listed(head: Excerpt, end: int) -> Iterator[Party]:
    at = 0
    while entry := _ENTRY.search(head.text, at, end):
        start, at = entry.start(), entry.end("role")
        starts_a_line = start == 0 or head.text[start - 1] in "。;、" or head.follows_a_gap(start)
        if starts_a_line and not NO_NAME.search(entry["name"]):
            at = entry.end()
            yield Party(head.written(*entry.span("name")), head.written(*entry.span("role")), entry["also"])


def _appearing(body: Excerpt) -> Iterator[Party]:
    """Those who are said to attend, to plead or to be ordered. A later short name is not another party."""
    seen: list[str] = []
    for found in _APPEARS.finditer(body.text):
        name = found["name"]
        if (
            not NO_NAME.search(name)
            and not _NOT_A_PERSON.search(name)
            and not any(set(name) <= set(earlier) for earlier in seen)
        ):
            seen.append(name)
            yield Party(body.written(*found.span("name")), body.written(*found.span("role")))


def _distinct(parties: list[Party]) -> list[Party]:
    first: dict[tuple[str, str], Party] = {}
    for party in parties:
        first.setdefault((party.name.value, party.role.value), party)
    return list(first.values())
