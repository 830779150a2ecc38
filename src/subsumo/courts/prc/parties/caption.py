"""The caption of a civil case, 原告甲与被告乙、丙买卖合同纠纷一案, where the last name runs into the cause."""

import re
from collections.abc import Iterator

from subsumo.courts.found import Found
from subsumo.courts.prc.excerpt import Excerpt
from subsumo.courts.prc.normalisation import squeeze
from subsumo.courts.prc.parties.causes import cause_start
from subsumo.courts.prc.parties.roles import NAME, NO_NAME, ROLE, ROLES, Party

_END_OF_CAPTION = re.compile(r"(?:纠纷|争议)(?=[^,。]{0,6}案|[,。(]|[一二再]审|民事)|(?=[一两二]案)")
# Before a role, these only link. Elsewhere they may be part of a name, and so only 与 and 诉 are taken for links.
_LINK = re.compile(
    rf"[、,]?(?:等?[为因]?(?:[与诉及和]|起诉|以及))?(?:[二两三四五](?=[原被]告))?{ROLES}|[、,]"
    r"|(?P<against>等?[为因]?[与诉](?![^、,]*?[原被][告上])被?)"
)
_ORGANISATION = re.compile(
    r".{2,}(?:公司|[支分银商]行|[联作用版报]社|中心|[医学]院|学校|[大中小]学|委员会|小组|政府|[营经][业营]部|事务所"
    r"|[厂店局站馆城矿厅]|超市|车行|销售部)"
)
_AFTER_A_NAME = re.compile(r"(?:[、,为因 ]|关于|之?间的?|等人?)*\Z")
# In characters. A caption may list a hundred parties, and few Han names are longer than three.
_LONGEST_CAPTION, _LONGEST_PERSON = 2000, 3


def read_caption(head: Excerpt, start: int, known: list[str]) -> tuple[list[Party], Found | None]:
    """The parties and the cause in the sentence at `start`. `known` are the names that were listed before it."""
    stop = head.text.find("。", start, start + _LONGEST_CAPTION) + 1 or start + _LONGEST_CAPTION
    caption = Excerpt(head.document, head.start + start, head.text[start:stop])
    # A bracket within a name stays, as in 某某(北京)有限公司. One that gives a short name or a role does not.
    caption = caption.without(
        [
            (a, b)
            for a, b in caption.brackets()
            if not re.compile(NAME).match(caption.text, a) or caption.text[a:b].startswith(("(以下", "(下"))
        ]
    )
    if not (closing := _END_OF_CAPTION.search(caption.text)):
        return [], None
    text, end = caption.text, closing.end()
    names = (found.end() for name in known for found in re.finditer(re.escape(name), text[:end]))
    roles = [role.end() for role in re.finditer(ROLE, text[:end]) if not text.startswith("撤销之诉", role.end())]
    floor = max([text.rfind(" ", 0, end) + 1, *names, *roles])
    first = cause_start(text, floor, end)
    # A given name may be a word of causes, as in 张保全民间借贷纠纷, and a surname alone is no name.
    if first == floor + 1 and floor in roles and not text[floor].isupper():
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
        if name and not NO_NAME.search(name[1]) and (own := role or _role_of(name[1], caption)):
            yield Party(caption.written(*name.span(1)), own)


def _role_of(name: str, caption: Excerpt) -> Found | None:
    whole = Excerpt(caption.document, 0, caption.document.text)
    if called := re.compile(rf"({ROLE})(?:[^,。;与诉原被]{{2,40}}、)?{re.escape(name)}").search(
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
