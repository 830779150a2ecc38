"""The parties of a PRC judgment and its cause of action, from the list at its head and the sentence that follows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from subsumo.courts.found import Found
from subsumo.courts.prc.excerpt import Excerpt
from subsumo.courts.prc.normalisation import squeeze
from subsumo.courts.prc.parties.causes import cause_start
from subsumo.courts.prc.sections import Outline

_ROLE = (
    r"(?:[原一二]审|原(?=公诉|上诉)|本诉|反诉|刑事)?(?:附带?民事(?:公益)?(?:诉讼)?)?"
    r"(?:(?:公诉|抗诉)机关|公诉人|(?:公益诉讼|被)?起诉人|自诉人|[原被]告(?:单位|人(?!民|寿|保|人))?|被?上诉(?:人|单位)|第三人"
    r"|(?:再审)?被?申[请诉](?:再审|执行)?人|被执行人|异议人|案外人|罪犯|赔偿请求人|赔偿义务机关)"
)
_ROLES = (
    rf"(?P<role>(?>{_ROLE}))(?P<also>(?:\([^()]{{1,40}}\)|[暨兼即](?:被害人|{_ROLE}))*+)(?:[一二三四五1-9](?=:))?:?"
)
_AGENT = r"(?:共同|特别授权|指定|[一二两三四]?(?:上述|以上)[^,。]{1,8}?)?(?:委托|法定|诉讼)+(?:代理|代表)人|负责人|(?:指定)?辩护人|经营者|代表人|住所"
_NAME = r"(?:[^,。;:()、]|\((?![^()]{0,8}(?:简称|下称|[名号]|原告|被告|系))[^(),。;:]{1,8}\)(?<!公司\))(?=[^,。;:、(与诉及和]))"
_ENTRY = re.compile(
    rf"{_ROLES}(?:自报|自称)?(?P<name>{_NAME}{{1,60}}?)(?=[,。;:(、]|现[羁押在住被]|曾?因|曾?于\d|{_ROLE}|{_AGENT}|\Z)"
)
_NO_NAME = re.compile(
    r"代理人|辩护|[:《]|到庭|^[的之及因在系与诉]|\d{4}年|[诉辩]称|^[男女]$|本院|[原被]告|不服|^共同|^经[本传公合依]|^起诉|\d元|^于\d|^.$(?<![\u4e00-\u9fff])"
)
# The first words about the proceedings, which end the list.
_PROCEEDINGS = re.compile(
    r"(?:纠纷|争议)[^,。]{0,8}案|起诉书|提起(?:公诉|上诉|诉讼|控诉)|指控|不服|一案,(?!于?\d+年\d+月\d+日被)|本院(?:于[^,。]{0,12})?(?:依法)?(?:立案|受理|收到)"
)
_END_OF_CAPTION = re.compile(r"(?:纠纷|争议)(?=[^,。]{0,6}案|[,。(])|(?=[一两二]案)")
_CAUSE_ON_ITS_OWN = re.compile(r"案由:([^,。;:]{2,30}?(?:纠纷|争议))")
# Before a role, these only link. Elsewhere they may be part of a name, and so only 与 and 诉 are taken for links.
_LINK = re.compile(
    rf"[、,]?(?:等?[为因]?(?:[与诉及和]|起诉|以及))?(?:[二两三四五](?=[原被]告))?{_ROLES}|[、,]|(?P<against>等?[为因]?[与诉](?![^、,]*?[原被][告上])被?)"
)
_ORGANISATION = re.compile(
    r".{2,}(?:公司|[支分银商]行|[联作用版报]社|中心|[医学]院|学校|[大中小]学|委员会|小组|政府|[营经][业营]部|事务所|[厂店局站馆城矿厅]|超市|车行|销售部)"
)
_AFTER_A_NAME = re.compile(r"(?:[、,为因 ]|关于|之?间的?|等人?)*\Z")
_APPEARS = re.compile(
    rf"(?<![的与向给还付])(?P<role>[原被]告|起诉人)(?P<name>(?:(?![原被]告|及其|委托|本案){_NAME}){{2,40}}?)(?:\([^()]*\))?"
    r"(?=,?(?:均?到庭|经[本传公合依]|未到庭|未[作予]?答辩|无正当|[及的之]?其?(?:共同)?(?:委托|法定)|向本院提|[诉辩]称|应?[于在自]本?判决))"
)
_NOT_A_PERSON = re.compile(
    r"^(?:[方应于在对向未已亦也均则又就所提认要请主支给偿返归赔承负共立]|双方|本人|公司)..?.?$(?<![某\d])|[的了]|双方|本人"
)
_CHARGED = re.compile(r"犯([^,。;]{2,40}?罪)(?!所得|活动)")
# In characters. A caption may list a hundred parties, and few Han names are longer than three.
_LONGEST_CAPTION, _LONGEST_PERSON = 2000, 3


class Party(NamedTuple):
    """`also` has the roles that follow the first, as (原审被告人) does 上诉人."""

    name: Found
    role: Found
    also: str

    @property
    def stands_trial(self) -> bool:
        """Whether it is an accused, and not only liable in an attached civil action."""
        return bool(re.search(r"(?<!民事)(?<!诉讼)被告(?:人|单位)|罪犯", squeeze(self.role.value) + self.also))


def read_parties(outline: Outline) -> tuple[list[Party], Found | None]:
    """The parties in order, and the cause of action, which in a criminal case is the first charge brought."""
    head = Excerpt.of(outline.document, outline.heading_end, outline.reasoning)
    proceedings = _PROCEEDINGS.search(head.text)
    end = _caption_start(head, proceedings.start()) if proceedings else max(outline.narrative - head.start, 0)
    listed = list(_listed(head, end))
    if outline.case_type == "criminal":
        charged = _CHARGED.search(head.text, end, end + 400)
        return _distinct(listed), charged and head.found(charged[1], *charged.span(1))
    named, cause = _caption(head, end, [squeeze(party.name.value) for party in listed])
    parties = listed if len(listed) > 1 else listed + named
    # Some captions say only "the above parties", and a publisher may have dropped the list.
    roles = {party.role.value for party in parties}
    if not listed and (roles <= {"原告"} or roles <= {"被告"}):
        body = Excerpt.of(outline.document, outline.heading_end, len(outline.document.text))
        parties += [party for party in _appearing(body) if party.role.value not in roles]
    if not cause and (labelled := _CAUSE_ON_ITS_OWN.search(head.text)):
        cause = head.found(labelled[1], *labelled.span(1))
    return _distinct(parties), cause


def _caption_start(head: Excerpt, position: int) -> int:
    start = head.text.rfind("。", 0, position) + 1
    roles = re.compile(_ROLE).finditer(head.text, start, position)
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
        if starts_a_line and not _NO_NAME.search(entry["name"]):
            at = entry.end()
            yield Party(head.written(*entry.span("name")), head.written(*entry.span("role")), entry["also"])


def _caption(head: Excerpt, start: int, known: list[str]) -> tuple[list[Party], Found | None]:
    """Read 原告甲与被告乙、丙买卖合同纠纷一案, in which nothing parts the last name from the cause."""
    stop = head.text.find("。", start, start + _LONGEST_CAPTION) + 1 or start + _LONGEST_CAPTION
    caption = Excerpt(head.document, head.start + start, head.text[start:stop])
    # A bracket within a name stays, as in 某某(北京)有限公司. One that gives a short name or a role does not.
    caption = caption.without(
        [
            (a, b)
            for a, b in caption.brackets()
            if not re.compile(_NAME).match(caption.text, a) or caption.text[a:b].startswith(("(以下", "(下"))
        ]
    )
    if not (closing := _END_OF_CAPTION.search(caption.text)):
        return [], None
    text, end = caption.text, closing.end()
    names = (found.end() for name in known for found in re.finditer(re.escape(name), text[:end]))
    roles = [role.end() for role in re.finditer(_ROLE, text[:end]) if not text.startswith("撤销之诉", role.end())]
    floor = max([text.rfind(" ", 0, end) + 1, *names, *roles])
    first = cause_start(text, floor, end)
    # A given name may be a word of causes, as in 张保全民间借贷纠纷, and a surname alone is no name.
    if first == floor + 1 and floor in roles:
        first = cause_start(text, floor + 2, end)
    cause = caption.found(text[first:end], first, end) if end - first > len("纠纷") else None
    last = min(gap.start() for gap in _AFTER_A_NAME.finditer(text, 0, first))
    parties = list(_named(caption, last))
    if parties and cause and first > floor:
        # A cause of the court's own wording leaves some of its words on the last name.
        parties[-1], cause = _parted(caption, parties[-1], last, end) or (parties[-1], cause)
    return parties, cause


def _named(caption: Excerpt, end: int) -> Iterator[Party]:
    """A name without a role has that of the name before it, or else the one that the judgment gives it later."""
    text, links = caption.text, list(_LINK.finditer(caption.text, 0, end))
    role: Found | None = None
    for link, stop in zip([None, *links], [*(link.start() for link in links), end], strict=True):
        start = link.end() if link else 0
        if link and (link["role"] or link["against"]):
            role = caption.written(*link.span("role")) if link["role"] else None
        name = re.compile(r" *([^ ]+?)(?:等\d*人?)?(?: |\Z)").match(text, start, stop)
        if name and not _NO_NAME.search(name[1]) and (own := role or _role_of(name[1], caption)):
            yield Party(caption.written(*name.span(1)), own, "")


def _role_of(name: str, caption: Excerpt) -> Found | None:
    whole = Excerpt(caption.document, 0, caption.document.text)
    if called := re.compile(rf"({_ROLE})(?:[^,。;与诉原被]{{2,40}}、)?{re.escape(name)}").search(
        whole.text, caption.start
    ):
        return whole.written(*called.span(1))
    if not (against := re.search("[与诉]", caption.text)) or name.startswith("上列"):
        return None
    side = "原告" if caption.text.find(name) < against.start() else "被告"
    at = whole.text.find(side, caption.start)
    return whole.written(at, at + len(side)) if at >= 0 else None


def _parted(caption: Excerpt, party: Party, last: int, end: int) -> tuple[Party, Found] | None:
    """The name ends where the rest of the judgment stops repeating it, or else with its word for an organisation."""
    name, later = squeeze(party.name.value), caption.document.text[caption.start + end :]
    if not caption.text.endswith(name, 0, last):
        return None
    start = last - len(name)
    repeated = next((size for size in range(len(name), 1, -1) if name[:size] in later), 0)
    organisation = _ORGANISATION.match(name)
    size = max(repeated, organisation.end() if organisation else 0)
    is_person = size <= _LONGEST_PERSON and not organisation and len(name) < 12
    if size == len(name) or size < 2 or len(name) <= _LONGEST_PERSON or not (is_person or organisation):
        return None
    cause = caption.found(caption.text[start + size : end], start + size, end)
    return party._replace(name=caption.written(start, start + size)), cause


def _appearing(body: Excerpt) -> Iterator[Party]:
    """Those who are said to attend, to plead or to be ordered. A later short name is not another party."""
    seen: list[str] = []
    for found in _APPEARS.finditer(body.text):
        name = found["name"]
        if (
            not _NO_NAME.search(name)
            and not _NOT_A_PERSON.search(name)
            and not any(set(name) <= set(earlier) for earlier in seen)
        ):
            seen.append(name)
            yield Party(body.written(*found.span("name")), body.written(*found.span("role")), "")


def _distinct(parties: list[Party]) -> list[Party]:
    first: dict[tuple[str, str], Party] = {}
    for party in parties:
        first.setdefault((party.name.value, party.role.value), party)
    return list(first.values())
