"""A published PRC law as a catalogue."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from subsumo.courts.prc.laws import article_id, is_law, law_name
from subsumo.courts.prc.normalisation import NUMERAL, number, squeeze
from subsumo.errors import InputError
from subsumo.messages import Message
from subsumo.records import Article
from subsumo.text.normalisation import normalised

_ARTICLE = re.compile(
    rf"第\s?(?P<numeral>{NUMERAL})\s?条(?:\s?之(?P<inserted>[一二三四五六七八九]))?(?P<space>[\s*]*+)"
    r"(?:[【\[〔](?P<title>[^】\]〕]{1,200})[】\]〕][\s*]*+)?"
)
_DIVISION = re.compile(rf"第{NUMERAL}(?:分?编|[章节])[^。,;]{{0,40}}|[总分附]则|目录|通则")
_AFTER_THE_END = re.compile(r"附件?(?:[一二三四五六\d:]|$)|\[?责任编辑|\(?来源:")
# The words after the number show that this is a reference. No article opens with them.
_REFERENCE = re.compile(
    rf"(?:第{NUMERAL}(?:条(?:之.)?|分?编|[章节])|附件?.?)"
    rf"(?:[之所]?规定[的,。]|所[列称述指]|的(?!确)|[、,。;)]|[至到和及或]者?第|第\(?{NUMERAL}\)?[款项])"
)
_SENTENCE_END = re.compile(r"[。！？!?：:；;）)][”」*]*\Z")
_IN_A_SENTENCE = re.compile(r"[。,;]|本(?:法|条例|办法|规定)|[依按参]照|根据|违反")

_Place = tuple[int, int]  # An article's number and its 之 number.
_Articles = dict[str, tuple[str, list[str]]]


class _Line(NamedTuple):
    """`opening` is its 第…条, and `is_wrapped` says that the line above broke off in mid-sentence."""

    text: str
    plain: str
    opening: re.Match[str] | None
    is_heading: bool
    is_wrapped: bool

    @property
    def place(self) -> _Place:
        found = self.opening
        return (number(found["numeral"]) or 0, number(found["inserted"] or "0") or 0) if found else (0, 0)

    @property
    def stands_apart(self) -> bool:
        found = self.opening
        return bool(found and (found["space"] or found["title"] or found.end() == len(self.text)))


def read_statute(text: str, law: str) -> list[Article]:
    """An article starts a line, and runs to the next article or the next chapter's title."""
    articles: _Articles = {}
    paragraphs: list[str] | None = None
    last, law = (0, 0), law_name(squeeze(law))
    lines = list(_lines(text))
    for line, ahead in zip(lines, _places_ahead(lines), strict=True):
        if (start := line.opening) and _opens_an_article(line, last, ahead, articles):
            last, paragraphs = line.place, [line.text[start.end() :]]
            name = f"{last[0]}之{start['inserted']}" if start["inserted"] else str(last[0])
            articles[name] = line.text[slice(*start.span("title"))], paragraphs
        elif not articles and not law and is_law(law_name(line.plain)) and "。" not in line.plain:
            law = law_name(line.plain)
        elif line.is_heading:
            paragraphs = None
        elif paragraphs is not None and line.plain:
            paragraphs.append(line.text)
    if articles and not law:
        raise InputError(Message("law_not_named"))
    return [
        Article(id=article_id(law, name), title=title, text="\n".join(filter(None, lines)))
        for name, (title, lines) in articles.items()
    ]


def _lines(text: str) -> Iterator[_Line]:
    is_wrapped = False
    for written, same in zip(text.splitlines(), normalised(text).splitlines(), strict=True):
        line, same = (each.strip().lstrip("#*>- \u3000").strip() for each in (written, same))
        plain = squeeze(same[:200]).removeprefix("title:")  # Markdown's front matter may name the law.
        opening = _ARTICLE.match(same)
        is_heading = bool(written.startswith("#") or _DIVISION.fullmatch(plain) or _AFTER_THE_END.match(plain))
        if is_wrapped and _REFERENCE.match(plain):
            opening, is_heading = None, False
        yield _Line(line, plain, opening, is_heading, is_wrapped)
        if plain:
            is_title = not (is_wrapped or opening or _IN_A_SENTENCE.search(plain)) and is_law(law_name(plain))
            is_wrapped = not (is_heading or is_title or _SENTENCE_END.search(line[-5:]))


def _places_ahead(lines: list[_Line]) -> list[_Place]:
    """For each line, the next article that surely is one, since no broken sentence leads up to it."""
    places, ahead = [], (0, 0)
    for line in reversed(lines):
        places.append(ahead)
        if line.opening and not line.is_wrapped:
            ahead = line.place
    return places[::-1]


def _opens_an_article(line: _Line, last: _Place, ahead: _Place, seen: _Articles) -> bool:
    """False for a cross-reference that happens to start a line."""
    place = line.place
    # After a table of contents that lists the articles, the numbers start again and replace it.
    if place == (1, 0) and not any("。" in "".join(lines) for _, lines in seen.values()):
        return True
    if not place[0] or (line.is_wrapped and (place <= last or last < ahead <= place)):
        return False
    if line.opening and line.stands_apart and place <= last:
        raise InputError(Message("article_out_of_order", start=line.opening[0].strip(), last=last[0]))
    return line.stands_apart or place in ((last[0] + 1, 0), (last[0], last[1] + 1))
