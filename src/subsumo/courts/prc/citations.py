"""Citations of PRC law, such as 《刑法》第六十七条第一、三款、第五十二、五十三条."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from subsumo.courts.prc.laws import BARE_NAME, CRIMINAL_LAW, article_id, is_law, law_name
from subsumo.courts.prc.lists.successors import succession
from subsumo.courts.prc.normalisation import NUMERAL, Squeezed, number
from subsumo.formats import limits
from subsumo.records import Citation

_AND = "(?:以及|[、,和及与或至到~～—-])"
_ITEM = rf"(?:{NUMERAL}|\({NUMERAL}\))"
_INSERTED = rf"之(?P<inserted>[一二三四五六七八九])(?!款|、{NUMERAL}款)"
_TITLE = r"《(?:[^《》。]|《[^《》。]{1,60}+》){1,120}+》"
_ISSUER = "最高(?:人民法)?院(?:[、,和]?最高人民检察院)?(?:[、,]?(?:公安部|司法部|国家安全部)){0,3}"
_SUBJECT = r"关于(?:[^。,;《第]|《[^《》。]{1,40}+》){2,80}?(?:解释|规定|意见|批复)(?:\([一二三四五]\))?"
_LAW = (
    rf"(?P<year>19(?:79|97)年的?)?(?:(?P<issuer>{_ISSUER})?(?:(?P<title>{_TITLE})|(?P<subject>{_SUBJECT})(?=第))"
    rf"|[〈\"“](?P<quoted>[^〉\"”。]{{1,30}}法)[〉\"”](?=第)"
    rf"|(?P<bare>(?:{BARE_NAME})(?:修正案\(?[一二三四五六七八九十]{{1,2}}\)?|(?:司法)?解释\(?[一二三四]?\)?)?"
    r"|中华人民共和国[^。,;、《》第]{1,20}?(?:法|条例))(?=》?(?:[总分]则|中的?|的)?(?:第|[0-9一二三四五六七八九十]))》?)"
    r"(?P<note>\([^()]{1,40}\))?"
)
# Every character that a mention can start with. Testing for these first makes the search several times faster.
_INITIALS = '0-9零〇○一二三四五六七八九十百千两廿第(最关中《〈"“、,和及' + "".join(
    name[0] for name in BARE_NAME.split("|")
)
_MENTION = re.compile(
    rf"(?=[{_INITIALS}])(?:(?P<law>{_LAW})"
    # Paragraphs and items are matched so that their numbers are not taken for articles.
    rf"|(?P<part>(?<=[条款项一二三四五六七八九、,])第?{_ITEM}(?:{_AND}第?{_ITEM}){{0,12}}?[款项目](?!第{_ITEM}条))"
    rf"|(?P<articles>(?P<ordinal>第)?(?<![0-9零一二三四五六七八九十百千]){NUMERAL}(?:{_AND}第?{NUMERAL}){{0,30}}条"
    rf"|第{NUMERAL}(?=第{_ITEM}[款项]|之[一二三四五六七八九]|[之的]?规定))(?:{_INSERTED})?"
    r"|(?<=[一二三四五六七八九])[、,和及]之(?P<next_inserted>[一二三四五六七八九])(?!款))"
)
_LISTED = re.compile(rf"(?P<link>{_AND})?(?P<article>第?(?P<numeral>{NUMERAL}))")
_ALIAS = re.compile(r"\((?:以下|下)?(?:简称为?|称):?[《“\"]?(?P<alias>[^》”\")]+)")
_JOINED = re.compile(rf"(?:{_AND}|;|之?的?规定|[总分]则|中?的)*+")
_PRIVATE = re.compile(r"(?:合同|协议|条款|章程|[约同议]书|保险?单|合约|附件|须知|细则|制度)(?:书|中的?|的)?\Z")
_SAME_LAW = re.compile(r"(?:[本该同此前]|上述)(?:法|司法解释|解释|规定|条例|意见)\Z")
_UNNAMED_LAW = re.compile(r"(?:法|解释|条例|办法|意见|规则)\Z")
_ASIDE = re.compile(
    r"(?:之?的?规定)?(?:\((?:[^()]|\([^()]{0,40}+\)){1,300}+\)"
    r"|\[[^\[\]]{1,300}+\]|【[^【】]{1,300}+】|——[^。—]{1,300}+——)"
)
_FIRST_NUMERAL = re.compile(NUMERAL)
_LONGEST_RANGE = 50
_REACH = 600


class Mention(NamedTuple):
    """A citation, with offsets into squeezed text."""

    start: int
    end: int
    law: str
    article: str
    paragraph: int | None = None
    item: int | None = None


class _Aside(NamedTuple):
    """A remark in brackets after a citation: where it ends, and the laws that the list goes on with."""

    end: int
    law: str | None
    last_law: str


def find_citations(text: str) -> Iterator[Citation]:
    if not any(sign in text for sign in "第条條"):
        return
    squeezed = Squeezed(text)
    for mention in mentions(squeezed.text):
        start, end = squeezed.span(mention.start, mention.end)
        repealed = succession(mention.article)
        yield Citation(
            start=start,
            end=end,
            text=text[start:end],
            law=mention.law,
            article=mention.article,
            paragraph=mention.paragraph,
            item=mention.item,
            successor=next(iter(repealed.articles), None) if repealed else None,
            what_changed=repealed.what_changed if repealed else "",
        )


def mentions(text: str) -> list[Mention]:
    """The citations in squeezed text. An article is of the law named last outside an aside, or a contract's."""
    found: list[Mention] = []
    aliases: dict[str, str] = {}
    law: str | None = ""  # None while the articles are those of a private document.
    last_law, last_end = "", -_REACH - 1
    aside: _Aside | None = None
    for match in _MENTION.finditer(text):
        if aside and match.start() >= aside.end:
            if _goes_on(text, aside.end, match.start()):
                last_end, law, last_law = aside
            aside = None
        gap = text[max(last_end, match.start() - 20, 0) : match.start()]
        is_joined = _goes_on(text, last_end, match.start())
        if match["law"]:
            name = _law(match, aliases)
            law, last_law = (name, name) if name else (None, last_law)
        elif not match["articles"]:
            if not is_joined:
                continue
            if found and found[-1].end == last_end:
                found[-1:] = _continued(found[-1], match)
        elif is_joined or match["ordinal"]:
            if not is_joined:
                law = _law_at_a_distance(gap, law if match.start() - last_end < _REACH else "", last_law, aliases)
            if law is not None and not text.startswith(("约定", "的约定"), match.end()):
                found += _articles(match, law, found[-1] if found and gap in ("至", "到", "-", "—", "~") else None)
        else:
            continue  # 三条香烟 counts cigarettes.
        last_end = match.end()
        if not aside and (remark := _ASIDE.match(text, last_end)):
            aside = _Aside(remark.end(), law, last_law)
        limits.check("unit.citations", len(found), limits.CITATIONS)
    return found


def _goes_on(text: str, end: int, start: int) -> bool:
    """Whether only the links of a list stand between two mentions."""
    return 0 <= start - end < 20 and bool(_JOINED.fullmatch(text, end, start))


def _law(match: re.Match[str], aliases: dict[str, str]) -> str:
    written = law_name(match["title"] or match["subject"] or match["quoted"] or match["bare"])
    name = aliases.get(written, written)
    if match["issuer"] and not name.startswith("最高"):
        name = law_name(match["issuer"] + name)
    note = match["note"] or ""
    if name == CRIMINAL_LAW and "1979" in (match["year"] or "") + note:
        return "刑法(1979)"  # Its articles have other numbers.
    if re.fullmatch(r"\([一二三四五六]\)", note):
        name += note
    if not is_law(name):
        return ""
    if alias := _ALIAS.match(note):
        aliases[law_name(alias["alias"])] = name
    return name


def _law_at_a_distance(before: str, current: str | None, last_law: str, aliases: dict[str, str]) -> str | None:
    if _SAME_LAW.search(before):
        return last_law
    if known := next((aliases[before[n:]] for n in range(len(before)) if before[n:] in aliases), None):
        return known
    if _PRIVATE.search(before):
        return None
    return "" if _UNNAMED_LAW.search(before) else current


def _continued(last: Mention, match: re.Match[str]) -> list[Mention]:
    """A paragraph lengthens its article's citation. 、之二 after 第一百二十条之一 is an article of its own."""
    if part := match["part"]:
        first = number(_FIRST_NUMERAL.findall(part)[0])
        # Of several, the first is kept, and so the item of a later paragraph is not.
        if part.endswith("款") and not (last.paragraph or last.item):
            last = last._replace(paragraph=first)
        elif part.endswith("项") and not last.item and match.string.count("款", last.start, last.end) < 2:
            last = last._replace(item=first)
        return [last._replace(end=match.end())]
    article = f"{last.article.rpartition('之')[0] or last.article}之{match['next_inserted']}"
    return [last, Mention(match.start() + 1, match.end(), last.law, article)]


def _articles(match: re.Match[str], law: str, range_from: Mention | None) -> Iterator[Mention]:
    listed = list(_LISTED.finditer(match.string, *match.span("articles")))
    previous = range_from
    for item in listed:
        if not (value := number(item["numeral"])):
            continue
        is_last = item is listed[-1]
        start, end = item.start("article"), match.end() if is_last else item.end()
        if previous and (item["link"] or "至") in "至到~～—-":
            first = previous.article.rpartition(":")[2].partition("之")[0]
            between = range(int(first) + 1, value) if value - int(first) <= _LONGEST_RANGE else ()
            yield from (Mention(previous.start, end, law, article_id(law, str(n))) for n in between)
        inserted = f"之{match['inserted']}" if is_last and match["inserted"] else ""
        previous = Mention(start, end, law, article_id(law, f"{value}{inserted}"))
        yield previous
