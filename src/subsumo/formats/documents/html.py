"""The visible text of a web page."""

import re
from collections.abc import Mapping
from typing import Any, cast

from lxml import etree

from subsumo.formats.documents.markup import Gatherer
from subsumo.formats.source import Source

_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|div|figcaption|footer|form|h[1-6r]|header|li|main"
    "|nav|[ou]l|p|pre|section|t[dhr]|table"
)
_UNSEEN = {"script", "style", "title", "template", "noscript", "iframe", "select", "svg"}
_NOT_DISPLAYED = re.compile(r"display\s*+:\s*+none", re.IGNORECASE)
_SPACE = re.compile(r"[ \t\r\n\f\xa0]+")
_CHUNK = 1 << 16


class _Page(Gatherer):
    def __init__(self) -> None:
        super().__init__()
        self._preformatted = 0

    def is_hidden(self, tag: str, attributes: Mapping[str, str]) -> bool:
        return tag in _UNSEEN or "hidden" in attributes or bool(_NOT_DISPLAYED.search(attributes.get("style") or ""))

    def enter(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._preformatted += tag == "pre"
        if tag == "br":
            self.end_line()
        elif _BLOCK.fullmatch(tag):
            self.end_paragraph()

    def leave(self, tag: str) -> None:
        self._preformatted -= tag == "pre"
        if _BLOCK.fullmatch(tag):
            self.end_paragraph()

    def text(self, text: str) -> None:
        first, *others = text.split("\n") if self._preformatted else [text]
        self.add(first)
        for line in others:
            self.end_line()
            self.add(line)

    def tidy(self, line: str) -> str:
        return _SPACE.sub(" ", line)


def read_html(source: Source) -> str:
    markup, page = source.text() or " ", _Page()
    # The text is decoded already, so whatever encoding the page declares must not count.
    parser = etree.HTMLParser(target=cast(Any, page), encoding="utf-8")
    return page.read(parser, (markup[start : start + _CHUNK].encode() for start in range(0, len(markup), _CHUNK)))
