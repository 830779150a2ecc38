"""Citations in English, such as "Articles 5 § 1 and 13 of the Convention" or "Article 5 of the Criminal Code"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from subsumo.courts.echr.law_names import LawNames, spaced
from subsumo.courts.echr.laws import CONVENTION, LAST_ARTICLE, article_id, is_protocol
from subsumo.formats import limits
from subsumo.records import Citation
from subsumo.text.law_names import SPACE

_HEAD = spaced(
    # What stands before is checked after the first letter, so that the search can skip to that.
    r"(?P<word>[Aa](?<![A-Za-z].)(?:rticles?|rts?\b\.?|rts?(?=\d)|(?<=A)RT(?:ICLES?|S?\.))) (?=(?:[LR]\.? )?\d)"
)
_NUMBER = r"(?:[LR]\.? )?\d{1,4}+(?!\d|/\d|,\d{3})"
_ARTICLE = spaced(
    rf"(?P<number>{_NUMBER}(?:[A-Za-z]\b| (?:bis|ter|quater)\b)?)(?P<dashed>(?:[-‑.]\d{{1,3}}+(?!\.{SPACE}|\d))*+)"
)
_POINT = r"(?: \( (?:[a-z]|[ivx]{1,4}|\d{1,2}) \)(?: (?:,|and|or|to|-|–)(?= \([a-z\d]\)))?)*+"
_POINTS = spaced(_POINT)
_PARAGRAPH = spaced(
    rf" ,? \(? (?P<sign>§ §|§|(?i:paras?\b\.?|paragraphs?|par\.)) (?P<first>\d{{1,2}}+){_POINT}"
    r"(?: (?:in fine|\((?:first|second|third) (?:sentence|limb)\)))?"
)
# Old judgments repeat each citation in a code: "Article 6 para. 1 (art. 6-1)".
_ECHO = spaced(r"\)? \( (?:art\.|P\d)[^()]{1,80}\)")
_LINK = spaced(r" (?P<link>,? (?:and/or|and|or|AND|OR|&|as well as)(?![a-z])|,|\+|to(?![a-z])|through|[-–—]) (?=\d)")
_FOLLOWED_BY = spaced(r" (?:§|\([a-z\d]\)|(?i:para|of the|of Protocol|ECHR))")
MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_NOT_AN_ARTICLE = spaced(rf" (?:%|{MONTHS}|(?:day|month|year|other)s)")

_ASIDE = spaced(r" (?:\((?:[^()]|\([^()]{0,40}+\)){4,300}+\)|\[[^\[\]]{4,300}+\])")
_GOES_ON = spaced(r" (?:(?:,? (?:and|or)|,) \d|of )")
_PARTS = spaced(
    r"(?:[\s,(]*+[§A-Za-z.\s]++(?P<signed>\d++)| \( (?P<bracketed>\d++) \))?(?: \( (?P<item>[a-z]|[ivx]++|\d++) \))?"
)
_CHAINED = spaced(r" ,? (?:and|or|as well as|(?:read |taken )?(?:in conjunction|together) with)? (?:of )?")

_LAST_PARAGRAPH = 5  # No article of the Convention that is commonly cited has more.
_LONGEST_RANGE, _LONGEST_LIST = 50, 100
_MEMORY = 2_000

_Parts = tuple[int | None, int | str | None]  # A paragraph, and an item of it.
_WHOLE: _Parts = None, None


@dataclass
class _Item:
    """`link` joins it to the item before. `paragraph` is the last one that it names, and `parts` are the first."""

    start: int
    end: int
    number: str
    dashed: str
    link: str
    paragraph: int = 0
    several_paragraphs: bool = False
    parts: _Parts = _WHOLE


@dataclass
class _Group:
    """The numbers after one "Article", and the law that they belong to, once that is known."""

    start: int
    end: int
    is_plural: bool
    items: list[_Item] = field(default_factory=list)
    asides: list[tuple[int, int]] = field(default_factory=list)
    law: str | None = None


def find_citations(text: str) -> Iterator[Citation]:
    """An article with no law named is the Convention's, unless that number was just cited from another law."""
    recent: dict[str, tuple[str, int]] = {}
    names = LawNames(text)
    groups = _groups(text, 0, len(text), names)
    groups += [inner for group in groups for aside in group.asides for inner in _groups(text, *aside, names)]
    found: list[Citation] = []
    for start, end, number, law, (paragraph, item) in chain.from_iterable(map(_resolved, groups)):
        if law is None:
            law, seen_at = recent.get(number, ("", -_MEMORY))
            if abs(start - seen_at) >= _MEMORY:
                law = CONVENTION if number.isdigit() and int(number) <= LAST_ARTICLE else ""
        recent[number] = law, end
        place: dict[str, Any] = {"start": start, "end": end, "text": text[start:end]}
        found.append(Citation(**place, law=law, article=article_id(law, number), paragraph=paragraph, item=item))
        limits.check("unit.citations", len(found), limits.CITATIONS)
    yield from sorted(found, key=lambda citation: citation.start)


def _groups(text: str, start: int, end: int, names: LawNames) -> list[_Group]:
    groups: list[_Group] = []
    last_other = ""
    for head in _HEAD.finditer(text, start, end):
        if (groups and head.start() < groups[-1].end) or not (group := _group(text, head)).items:
            continue
        floor = max(groups[-1].end if groups else start, group.start - 80)
        if after := names.after(group.end, last_other):
            group.law, group.end = after
            group.items[-1].end = group.end
        elif before := names.before(floor, group.start):
            group.law = before[0]
            if is_protocol(group.law):
                group.items[0].start = before[1]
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
        item.parts = _parts(text[article.end() : item.end])
        if group.items and _is_a_paragraph(group, item, text[article.end() : item.end]):
            group.items[-1].end, group.items[-1].paragraph = item.end, int(item.number)
        elif not link or group.is_plural or link == "+" or _FOLLOWED_BY.match(text, article.end()):
            group.items.append(item)
        else:
            break
        group.end = _end_of(_ECHO, text, item.end)
        if (aside := _ASIDE.match(text, group.end)) and _GOES_ON.match(text, aside.end()):
            group.asides.append(aside.span())
            group.end = aside.end()
        if not (linked := _LINK.match(text, group.end)):
            break
        start = position = linked.end()
        link = linked["link"].strip(", \xa0").lower() or ","
    return group


def _parts(points: str) -> _Parts:
    """The first paragraph in what follows an article's number, as "§ 3 (c)" or "(3)(c)", and its first item."""
    if not (found := _PARTS.match(points)):
        return _WHOLE
    paragraph, item = found["signed"] or found["bracketed"], found["item"]
    return int(paragraph) if paragraph else None, int(item) if item and item.isdigit() else item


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


def _resolved(group: _Group) -> Iterator[tuple[int, int, str, str | None, _Parts]]:
    """Each article's span, number, law and parts, with ranges spelled out."""
    numbers = [int(item.number) if item.number.isdigit() else 0 for item in group.items]
    # In "Articles 6, 13 and 1 of Protocol No. 1", the numbers start again where the protocol's begin.
    restart = max((n for n in range(1, len(numbers)) if numbers[n] <= numbers[n - 1]), default=0)
    for n, (item, number) in enumerate(zip(group.items, numbers, strict=True)):
        law = CONVENTION if group.law and is_protocol(group.law) and n < restart else group.law
        if item.link in ("to", "through", "-", "–", "—"):
            start = group.items[n - 1].start
            yield from ((start, item.end, str(inner), law, _WHOLE) for inner in _between(numbers[n - 1], number))
        is_other = law != CONVENTION and not is_protocol(law or "") and (law or not 0 < number <= LAST_ARTICLE)
        last = int(item.dashed[1:]) if item.dashed[:1] == "-" and item.dashed[1:].isdigit() else 0
        if group.is_plural and last > number > 0 and (len(numbers) == 1 or last > _LAST_PARAGRAPH):
            whole_range = number, *_between(number, last), last
            yield from ((item.start, item.end, str(inner), law, _WHOLE) for inner in whole_range)
        else:
            # 6-1 is a paragraph of the Convention's Article 6, but 222-13 is an article of a code.
            parts = (last, item.parts[1]) if last and not is_other else item.parts
            yield item.start, item.end, item.number + (item.dashed if is_other else ""), law, parts


def _between(first: int, last: int) -> range:
    return range(first + 1, last) if first and last - first <= _LONGEST_RANGE else range(0)
