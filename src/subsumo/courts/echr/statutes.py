"""The Convention and its protocols, or another law in English, as a catalogue."""

import re

from subsumo.courts.echr.laws import article_id, protocol_name
from subsumo.errors import InputError
from subsumo.messages import Message
from subsumo.records import Article
from subsumo.text.law_names import PROTOCOL

_ARTICLE = re.compile(
    r"(?:Article|ARTICLE|Art\.) ?(?P<number>\d{1,4}(?:-\d{1,3}|[A-Za-z]\b| (?:bis|ter))?)"
    r"(?:\W{0,4}| ?[-–—.:]? (?P<title>[A-Z(\[].*))"
)
_PROTOCOL = re.compile(rf"(?:{PROTOCOL}|(?i:Protocol(?= to the Convention|$)))(?:(?i: to the ).{{0,300}}|[^.]{{0,3}})")
_CONVENTION = re.compile(r"(?i:(?:European )?Convention (?:for the Protection of|on) Human Rights)")
_DIVISION = re.compile(r"(?i:section|chapter|part|title|book) (?:[IVXL]+|\d+)\b[^.]{0,120}|(?i:(?:table of )?contents)")
_AFTER_THE_END = re.compile(r"Done at |In witness whereof")
# A line that ends so was wrapped in mid-sentence, and an "Article 6." after it is a reference.
_BROKEN_OFF = re.compile(r"\b(?:of|in|under|to|by|with|from|see|the|that|this|and|or)\Z")
_LONGEST_TITLE = 100


def read_statute(text: str, law: str) -> list[Article]:
    """An article opens with a line such as "Article 2 – Right to life". Its heading may be the next line."""
    articles: dict[str, tuple[str, list[str]]] = {}
    paragraphs: list[str] | None = None
    given = law
    for written in text.splitlines():
        line = " ".join(written.replace("**", "").split()).lstrip("#> ")
        if paragraphs and line and _is_broken_off(paragraphs[-1]) and not written.startswith("#"):
            paragraphs.append(line)
        elif start := _ARTICLE.fullmatch(line):
            id_, title = article_id(law, start["number"].replace(" ", "")), start["title"] or ""
            if id_ in articles and _has_text(articles[id_][1]):
                raise InputError(Message("article_stands_twice", start=start["number"]))
            is_heading = _is_heading(title)
            paragraphs = [] if is_heading or not title else [title]
            articles[id_] = title if is_heading else "", paragraphs
        elif protocol := _PROTOCOL.fullmatch(line):
            named = protocol["protocol"] or protocol["ordinal"]
            law, paragraphs = protocol_name(protocol) if named else "Protocol No. 1", None
        elif _CONVENTION.match(line) and not any(_has_text(lines) for _, lines in articles.values()):
            law, paragraphs = given, None  # What stood before was a table of contents.
        elif (written.startswith("#") and paragraphs) or _DIVISION.fullmatch(line) or _AFTER_THE_END.match(line):
            paragraphs = None
        elif paragraphs is not None and line.strip("-=_ "):
            paragraphs.append(line)
    return [_article(id_, title, lines) for id_, (title, lines) in articles.items()]


def _article(id_: str, title: str, lines: list[str]) -> Article:
    if not title and len(lines) > 1 and _is_heading(lines[0]):
        title, *lines = lines
    return Article(id=id_, title=title, text="\n".join(lines))


def _is_broken_off(line: str) -> bool:
    return bool(_BROKEN_OFF.search(line, max(len(line) - 10, 0)))


def _has_text(lines: list[str]) -> bool:
    return any(line.endswith(".") for line in lines)


def _is_heading(line: str) -> bool:
    return 0 < len(line) <= _LONGEST_TITLE and line[0].isalpha() and line[-1] not in ".:;," and not _is_broken_off(line)
