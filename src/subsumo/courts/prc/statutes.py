"""A published PRC law as a catalogue."""

import re

from subsumo.courts.prc.laws import article_id, is_law, law_name
from subsumo.courts.prc.normalisation import NUMERAL, number, squeeze
from subsumo.errors import InputError
from subsumo.messages import Message
from subsumo.records import Article

_ARTICLE = re.compile(
    rf"第\s?(?P<numeral>{NUMERAL}|[０-９]{{1,4}})\s?条(?:\s?之(?P<inserted>[一二三四五六七八九]))?(?P<space>[\s*]*+)"
    r"(?:[【\[〔](?P<title>[^】\]〕]{1,200})[】\]〕][\s*]*+)?"
)
_DIVISION = re.compile(rf"第{NUMERAL}(?:分?编|[章节])[^。,;]{{0,40}}|[总分附]则|目录|通则")
_AFTER_THE_END = re.compile(r"附件?(?:[一二三四五六\d:]|$)|\[?责任编辑|\(?来源:")


def read_statute(text: str, law: str) -> list[Article]:
    """An article starts a line, and runs to the next article or the next chapter's title."""
    articles: dict[str, tuple[str, list[str]]] = {}
    paragraphs: list[str] | None = None
    last, law = (0, 0), law_name(squeeze(law))
    for written in text.splitlines():
        line = written.strip().lstrip("#*>- \u3000").strip()
        plain = squeeze(line[:200]).removeprefix("title:")  # Markdown's front matter may name the law.
        if (start := _ARTICLE.match(line)) and (place := _place(start, last, articles)):
            last, paragraphs = place, [line[start.end() :]]
            name = f"{place[0]}之{start['inserted']}" if start["inserted"] else str(place[0])
            articles[name] = start["title"] or "", paragraphs
        elif not articles and not law and is_law(law_name(plain)) and "。" not in plain:
            law = law_name(plain)
        elif written.startswith("#") or _DIVISION.fullmatch(plain) or _AFTER_THE_END.match(plain):
            paragraphs = None
        elif paragraphs is not None and plain:
            paragraphs.append(line)
    if articles and not law:
        raise InputError(Message("law_not_named"))
    return [
        Article(id=article_id(law, name), title=title, text="\n".join(filter(None, lines)))
        for name, (title, lines) in articles.items()
    ]


def _place(
    start: re.Match[str], last: tuple[int, int], seen: dict[str, tuple[str, list[str]]]
) -> tuple[int, int] | None:
    """The article's number and its 之 number, or None for a cross-reference that happens to start a line."""
    place = number(start["numeral"]) or 0, number(start["inserted"] or "0") or 0
    is_next = place in ((last[0] + 1, 0), (last[0], last[1] + 1))
    stands_apart = bool(start["space"] or start["title"] or start.end() == len(start.string))
    # After a table of contents that lists the articles, the numbers start again and replace it.
    starts_again = place == (1, 0) and not any("。" in "".join(lines) for _, lines in seen.values())
    if place[0] and stands_apart and place <= last and not starts_again:
        raise InputError(Message("article_out_of_order", start=start[0].strip(), last=last[0]))
    return place if place[0] and (is_next or stands_apart or starts_again) else None
