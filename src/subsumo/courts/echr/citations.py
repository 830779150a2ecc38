"""Citations in English, such as "Articles 5 § 1 and 13 of the Convention" or "Article 5 of the Criminal Code"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from subsumo.courts.echr.laws import CONVENTION, LAST_ARTICLE, PROTOCOL, SPACE, article_id, is_protocol, protocol_name
from subsumo.formats import limits
from subsumo.records import Citation


def _pattern(written: str) -> re.Pattern[str]:
    """In these patterns, a space stands for any run of white space or none."""
    return re.compile(written.replace(" ", f"{SPACE}*+"))


_HEAD = _pattern(
    r"(?<![A-Za-z])(?P<word>[Aa]rticles?|ARTICLES?|[Aa]rts?\b\.?|ARTS?\.|[Aa]rts?(?=\d)) (?=(?:[LR]\.? )?\d)"
)
_NUMBER = r"(?:[LR]\.? )?\d{1,4}+(?!\d|/\d|,\d{3})"
_ARTICLE = _pattern(
    rf"(?P<number>{_NUMBER}(?:[A-Za-z]\b| (?:bis|ter|quater)\b)?)(?P<dashed>(?:[-‑.]\d{{1,3}}+(?!\.{SPACE}|\d))*+)"
)
_POINT = r"(?: \( (?:[a-z]|[ivx]{1,4}|\d{1,2}) \)(?: (?:,|and|or|to|-|–)(?= \([a-z\d]\)))?)*+"
_POINTS = _pattern(_POINT)
_PARAGRAPH = _pattern(
    rf" ,? \(? (?P<sign>§ §|§|(?i:paras?\b\.?|paragraphs?|par\.)) (?P<first>\d{{1,2}}+){_POINT}"
    r"(?: (?:in fine|\((?:first|second|third) (?:sentence|limb)\)))?"
)
# Old judgments repeat each citation in a code: "Article 6 para. 1 (art. 6-1)".
_ECHO = _pattern(r"\)? \( (?:art\.|P\d)[^()]{1,80}\)")
_LINK = _pattern(r" (?P<link>,? (?:and/or|and|or|AND|OR|&|as well as)(?![a-z])|,|\+|to(?![a-z])|through|[-–—]) (?=\d)")
_FOLLOWED_BY = _pattern(r" (?:§|\([a-z\d]\)|(?i:para|of the|of Protocol|ECHR))")
MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_NOT_AN_ARTICLE = _pattern(rf" (?:%|{MONTHS}|(?:day|month|year|other)s)")

_OF = r" ,? (?:(?:of|OF|to|in|under) (?:the|THE|that|this|said|the said)? )?"
_OF_PROTOCOL = _pattern(rf"{_OF}{PROTOCOL}(?! (?:to|of) the (?!(?:European )?Convention|ECHR)[A-Z])")
_OF_THE_PROTOCOL = _pattern(r" of (?:the|that) Protocol(?! (?:to the (?!Convention)|No|\d|on|relating))")
_OF_CONVENTION = _pattern(
    rf"{_OF}(?:ECHR|(?i:(?:European )?Convention (?:on|of|for the Protection of) Human Rights)|CONVENTION"
    r"|(?i:European Human Rights Convention)|(?:European )?[Cc]onvention"
    r"(?! (?:(?:on|for|of) (?:the )?[A-Z]|[Aa]gainst|[Rr]elating|concerning|between)))"
)
_NAME_WORD = r"(?:[A-Z][\w’'&-]{0,30}+|\d{4}\b)"
_KIND = r"(?i:code|act|law|constitution|statute|decree|ordinance|charter|covenant|treaty|regulations?|rules|directive)"
_OF_OTHER = re.compile(
    rf"{SPACE}*+(?:(?:of|OF){SPACE}++(?:(?:the|THE|that|this|its|a){SPACE}++)?(?:(?P<same>same|said|above-mentioned){SPACE}++)?"
    rf"(?:(?:former|new|old|then|revised|amended|relevant){SPACE}++)?"
    rf"(?P<name>(?:{_NAME_WORD}|(?:[a-z]{{3,12}}{SPACE})?{_KIND}\b)(?:{SPACE}{{1,9}}+"
    rf"(?:(?:(?:of|on|for|against|relating{SPACE}to)(?:{SPACE}the)?{SPACE}{{1,9}}+)?(?!Articles?\b|No\b){_NAME_WORD}|[Nn]o\.{SPACE}*+\d[\d/-]{{0,12}}+)){{0,10}}+)"
    r"|(?P<initials>(?!AND\b|OF\b|OR\b|IN\b|THE\b|TAKEN\b|READ\b)[A-Z][A-Za-z]?[A-Z]{1,4})\b)"
)
_THEREOF = _pattern(r" thereof")
_NAMED_BEFORE = re.compile(
    rf"(?:{PROTOCOL}|(?P<convention>(?<!Hague )(?<!Geneva )(?<!Vienna )Convention|ECHR)"
    r"|(?P<name>(?:(?!The\b|Under\b|In\b)[A-Z][a-z]{1,20}+ ){0,3}"
    r"(?:Code|Act|Constitution|Covenant|Charter|Convention)\b(?: of(?: [A-Z][a-z]{1,20}+){1,3})?))"
    r"[\s,:(]{0,4}+(?:(?:provide[sd]|state[sd]|reads|as amended)[\s,]{1,3})?(?:in (?:its )?|at |whose )?\Z"
)
_CHAINED = _pattern(r" ,? (?:and|or|as well as|(?:read |taken )?(?:in conjunction|together) with)? (?:of )?")

_LAST_PARAGRAPH = 5  # No article of the Convention that is commonly cited has more.
_LONGEST_RANGE, _LONGEST_LIST = 50, 100
_MEMORY = 2_000


@dataclass
class _Item:
    """`link` is what joins it to the item before, and `paragraph` the last paragraph that it names."""

    start: int
    end: int
    number: str
    dashed: str
    link: str
    paragraph: int = 0
    several_paragraphs: bool = False


@dataclass
class _Group:
    """The numbers after one "Article", and the law that they belong to, once that is known."""

    start: int
    end: int
    is_plural: bool
    items: list[_Item] = field(default_factory=list)
    law: str | None = None


def find_citations(text: str) -> Iterator[Citation]:
    """An article with no law named is the Convention's, unless that number was just cited from another law."""
    recent: dict[str, tuple[str, int]] = {}
    for count, (start, end, number, law) in enumerate(chain.from_iterable(map(_resolved, _groups(text))), 1):
        limits.check("unit.citations", count, limits.CITATIONS)
        if law is None:
            law, seen_at = recent.get(number, ("", -_MEMORY))
            if start - seen_at >= _MEMORY:
                law = CONVENTION if number.isdigit() and int(number) <= LAST_ARTICLE else ""
        recent[number] = law, end
        yield Citation(start=start, end=end, text=text[start:end], law=law, article=article_id(law, number))


def _groups(text: str) -> list[_Group]:
    groups: list[_Group] = []
    last_other = ""
    for head in _HEAD.finditer(text):
        if (groups and head.start() < groups[-1].end) or not (group := _group(text, head)).items:
            continue
        floor = max(groups[-1].end if groups else 0, group.start - 80)
        group.law, group.end = _law_after(text, group.end, last_other)
        if group.law is None and (before := _NAMED_BEFORE.search(text, floor, group.start)):
            group.law = CONVENTION if before["convention"] else before["name"] or protocol_name(before)
        if echo := _ECHO.match(text, group.end):
            group.end = echo.end()
        if group.law and group.law != CONVENTION and not is_protocol(group.law):
            last_other = group.law
        groups.append(group)
    # "Article 5 and Article 7 of the Code" are of one law. "Article 6 and Article 1 of Protocol No. 1" are not.
    for first, second in zip(groups[-2::-1], groups[::-1], strict=False):
        if (
            first.law is None
            and second.law
            and not is_protocol(second.law)
            and _CHAINED.fullmatch(text, first.end, second.start)
        ):
            first.law = second.law
    return groups


def _group(text: str, head: re.Match[str]) -> _Group:
    group = _Group(head.start(), head.end(), head["word"].rstrip(".")[-1] in "sS")
    start, position, link = head.start(), head.end(), ""
    while len(group.items) < _LONGEST_LIST and (article := _ARTICLE.match(text, position)):
        if link and _NOT_AN_ARTICLE.match(text, article.end()):
            break
        item = _Item(
            start, article.end(), "".join(article["number"].split()), article["dashed"].replace("‑", "-"), link
        )
        item.end = _end_of(_POINTS, text, item.end)
        while paragraph := _PARAGRAPH.match(text, item.end):
            item.end, item.paragraph = paragraph.end(), int(paragraph["first"])
            item.several_paragraphs |= paragraph["sign"].count("§") > 1 or "s" in paragraph["sign"].lower()
        if group.items and _is_a_paragraph(group, item, text[article.end() : item.end]):
            group.items[-1].end, group.items[-1].paragraph = item.end, int(item.number)
        elif not link or group.is_plural or link == "+" or _FOLLOWED_BY.match(text, article.end()):
            group.items.append(item)
        else:
            break
        group.end = _end_of(_ECHO, text, item.end)
        if not (linked := _LINK.match(text, group.end)):
            break
        start = position = linked.end()
        link = linked["link"].strip(", \xa0").lower() or ","
    return group


def _is_a_paragraph(group: _Group, item: _Item, points: str) -> bool:
    """The 3 of "Article 6 §§ 1 and 3" is a paragraph, and that of "Articles 5 § 1 and 3" an article."""
    last = group.items[-1]
    if not last.paragraph or item.paragraph or not item.number.isdigit() or int(item.number) <= last.paragraph:
        return False
    if last.several_paragraphs and not group.is_plural:
        is_strasbourg_like = last.number.isdigit() and int(last.number) <= LAST_ARTICLE
        return int(item.number) <= _LAST_PARAGRAPH or not is_strasbourg_like
    return int(item.number) <= _LAST_PARAGRAPH and (last.several_paragraphs or not group.is_plural or bool(points))


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    return found.end() if (found := pattern.match(text, position)) else position


def _law_after(text: str, position: int, last_other: str) -> tuple[str | None, int]:
    position += text.startswith(") of", position)
    if found := _OF_PROTOCOL.match(text, position):
        return protocol_name(found), found.end()
    if found := _OF_THE_PROTOCOL.match(text, position):
        return "Protocol No. 1", found.end()
    if found := _OF_CONVENTION.match(text, position):
        return CONVENTION, found.end()
    if found := _OF_OTHER.match(text, position):
        name = " ".join((found["name"] or found["initials"]).split())
        refers_back = found["same"] or (" " not in name and name.lower() in last_other.lower().split())
        return last_other if refers_back and last_other else name, found.end()
    if (
        last_other
        and (found := _THEREOF.match(text, position))
        and last_other in text[max(position - 200, 0) : position]
    ):
        return last_other, found.end()
    return None, position


def _resolved(group: _Group) -> Iterator[tuple[int, int, str, str | None]]:
    """Each article's span, number and law, with ranges spelled out."""
    numbers = [int(item.number) if item.number.isdigit() else 0 for item in group.items]
    # In "Articles 6, 13 and 1 of Protocol No. 1", the numbers start again where the protocol's begin.
    restart = max((n for n in range(1, len(numbers)) if numbers[n] <= numbers[n - 1]), default=0)
    for n, (item, number) in enumerate(zip(group.items, numbers, strict=True)):
        law = CONVENTION if group.law and is_protocol(group.law) and n < restart else group.law
        if item.link in ("to", "through", "-", "–", "—"):
            start = group.items[n - 1].start
            yield from ((start, item.end, str(inner), law) for inner in _between(numbers[n - 1], number))
        is_other = law != CONVENTION and not is_protocol(law or "") and (law or not 0 < number <= LAST_ARTICLE)
        last = int(item.dashed[1:]) if item.dashed[:1] == "-" and item.dashed[1:].isdigit() else 0
        if group.is_plural and last > number > 0 and (len(numbers) == 1 or last > _LAST_PARAGRAPH):
            yield from ((item.start, item.end, str(inner), law) for inner in (number, *_between(number, last), last))
        else:
            # 6-1 is a paragraph of the Convention's Article 6, but 222-13 is an article of a code.
            yield item.start, item.end, item.number + (item.dashed if is_other else ""), law


def _between(first: int, last: int) -> range:
    return range(first + 1, last) if first and last - first <= _LONGEST_RANGE else range(0)
