"""The roles that a Chinese text gives: in its list of parties, in its signatures, and by a word before a name."""

import re
from collections.abc import Iterator, Mapping, Sequence

from subsumo.entities.people import chinese_names as names
from subsumo.entities.people.person import OFFICIALS, Person, Role, give_role, spelling
from subsumo.text.surnames import PLAIN_SURNAMES

_ORGANISATION = re.compile(
    r"公司|[法检医学]院|银行|委员会|政府|中心|.{3}[厂店局部社站所行馆场队组处市城吧会院园校学]\Z"
)
_PERSON = re.compile(
    rf"(?:{names.CHARACTER}|[{names.MASK}]){{2,4}}\d{{0,2}}"
    rf"|(?:{names.CHARACTER}{{1,8}}[·•.．])+{names.CHARACTER}{{1,8}}"
)
_BEFORE_A_NAME = re.compile(
    rf"(?:{names.ROLE_WORD.pattern})(?P<also>[(（][^()（）]{{1,24}}[)）])?[)）]?[:：]?\s{{0,3}}\Z"
)
_LONGEST_ROLE = 36  # In characters, with a bracket after it.
_ENDS_OF_ROLES = "人告犯员长官理师者派)）:："  # Most names have none of these before them, and need no search.
_LISTED = re.compile(r"[、及和与]\s?")
_AT_A_LAW_FIRM = re.compile(
    r"(?:[(（][^()（）]{1,12}[)）])?(?:[、，,]?[^。；;，,\s]{2,16}){0,2}?[，,、(（]\s?(?:[男女][，,])?"
    r"[^。；;，,\s]{0,30}(?:律师|法律工作者|法律服务|法律援助)"
)
_IS_AN_AGENT = re.compile("代理人|辩护人")
# A lay agent is a relative, or is listed with a date of birth as a party is.
_IS_LAY = re.compile(
    r"[，,][男女][，,]|[^。\n]{0,60}?[(（，,]系[^。，,]{0,16}[之的][^。，,]{0,3}[父母夫妻子女兄弟姐妹哥亲友叔舅]"
)
_ALSO_SIGNS = re.compile(rf"[ \u3000、]{{1,8}}({names.CHARACTER}{{2,3}})(?=\s|\Z)")
_SENT = re.compile(r"检察院(?:依法)?(?:指派|派)\Z")
_TESTIFIES = re.compile(r"(?:等人?)?的?(?:证言|出庭作证)")


def listed_parties(text: str) -> Iterator[tuple[str, Role, str]]:
    """The natural persons among a judgment's parties, each with their role and the text's word for it."""
    if "本院" not in text:  # It is no judgment, and the readers of judgments need not be loaded.
        return
    from subsumo.courts.prc.parties import read_parties
    from subsumo.courts.prc.sections import Outline

    for party in read_parties(outline)[0] if (outline := Outline.of(text)) else ():
        name, called = spelling(party.name.value), spelling(party.role.value)
        is_person = _PERSON.fullmatch(name) and not _ORGANISATION.search(name) and called[-2:] not in ("机关", "单位")
        # A longer string is a name only with its mask or its dots. Otherwise the tagger judges it.
        if is_person and (len(name) <= 3 or names.MASKED.fullmatch(name) or not name.isalpha()):
            is_defendant = party.stands_trial if outline and outline.case_type == "criminal" else False
            if called == "公诉人":
                yield name, Role.PROSECUTOR, called
            else:
                yield name, Role.DEFENDANT if is_defendant or "被告" in called + party.also else Role.LITIGANT, called


def signatures(text: str) -> Iterator[tuple[str, Role, str, tuple[int, int]]]:
    """Each name under a judgment, with its role, its title and its span."""
    end = -1
    for signed in names.SIGNATURE.finditer(text) if "员" in text or "长" in text else ():
        name, title, start = spelling(signed["name"]), spelling(signed["title"]), signed.start()
        stands_apart = start in (0, end) or text[start - 1].isspace() or text[start - 1] in "。、日)）"
        is_name = len(name) <= 3 or "·" in name or (len(name) == 4 and names.surname_of(name))
        if stands_apart and is_name and (names.surname_of(name) or text[signed.end() :][:1] != "。"):
            end, role = signed.end(), Role.JUDGE if "审" in title or title == "执行员" else Role.CLERK
            yield name, role, title, signed.span("name")
            while (another := _ALSO_SIGNS.match(text, end)) and another[1][0] in PLAIN_SURNAMES:
                end = another.end()
                yield another[1], role, title, another.span(1)


def give_roles(text: str, places: Sequence[tuple[int, int, str]], people: Mapping[str, Person]) -> None:
    """Give each name the role whose word stands before it, or before the list that it is in."""
    last_end, role, called = -1, None, ""
    private, weak = set[str](), list[tuple[str, Role, str]]()
    for start, end, name in places:
        is_listed = bool(role and last_end >= 0 and _LISTED.fullmatch(text, last_end, start))
        if not is_listed:
            role, called = _role_before(text, start)
        own, last_end = role, end
        if _IS_AN_AGENT.search(called):
            if _AT_A_LAW_FIRM.match(text, end):
                own = Role.LAWYER
            elif _IS_LAY.match(text, end):
                private.add(name)
        elif own is None and _TESTIFIES.match(text, end):
            own = Role.WITNESS
        # In 被告人甲与乙 only the first is the defendant, and in 证人甲、乙 both are witnesses.
        if is_listed and text[start - 1] != "、":
            role = role if role in OFFICIALS or role is Role.WITNESS else None
        elif is_listed and own in (Role.DEFENDANT, Role.LITIGANT):
            weak.append((name, own, called))
        elif own:
            give_role(people, name, own, called)
            private.update([name] if called.endswith("害人") else [])
    for name, own, called in weak:
        if not people[name].called:
            give_role(people, name, own, called)
    for name in private:
        if people[name].role in OFFICIALS or people[name].role is Role.WITNESS:
            people[name].role = Role.OTHER


def _role_before(text: str, start: int) -> tuple[Role | None, str]:
    reach = max(start - _LONGEST_ROLE, 0)
    if text[max(start - 3, 0) : start].rstrip()[-1:] not in _ENDS_OF_ROLES:
        return None, ""
    if word := _BEFORE_A_NAME.search(text, reach, start):
        role = next(role for role in names.ROLE_WORDS if word[role.name])
        return Role.DEFENDANT if role is Role.LITIGANT and "被告" in (word["also"] or "") else role, word[role.name]
    return (Role.PROSECUTOR if _SENT.search(text, reach, start) else None), ""
