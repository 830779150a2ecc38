"""The visible text of a web page."""

import email
import io
import re
from collections.abc import Mapping
from typing import Any, cast

from lxml import etree

from subsumo.errors import InputError
from subsumo.formats.decoding import declared_encoding
from subsumo.formats.documents.markup import Gatherer
from subsumo.formats.source import Source
from subsumo.messages import Message

_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|div|figcaption|footer|form|h[1-6r]|header|li|main"
    "|nav|[ou]l|p|pre|section|t[dhr]|table"
)
_UNSEEN = {"script", "style", "title", "template", "noscript", "iframe", "select", "svg"}
_NOT_DISPLAYED = re.compile(r"display\s*+:\s*+none", re.IGNORECASE)
_SPACE = re.compile(r"[ \t\r\n\f\xa0]+")
_CHUNK = 1 << 16
_DECLARATION = re.compile(
    rb"""<(?:meta\s[^<>]{0,300}?charset|\?xml\s[^<>]{0,80}?encoding)\s*+=[\s"']*+([\w-]{1,40})""", re.I
)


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


def read_mhtml(source: Source) -> str:
    """Read a web page that a browser or Word saved in one file with its pictures.

    Args:
        source: The file.

    Returns:
        The page's visible text, a line a paragraph.

    Example:
        >>> read_mhtml(Source("case.mht", io.BytesIO(b"Content-Type: text/html\\n\\n<p>The facts.</p>")))
        'The facts.'
    """
    try:
        parts = email.message_from_binary_file(source.whole()).walk()
        page = next(part for part in parts if part.get_content_type() == "text/html")
    except (StopIteration, RecursionError):
        raise InputError(Message("content_differs", named="mhtml")) from None
    encoding = source.encoding or declared_encoding(page.get_content_charset())
    return read_html(Source(source.name, io.BytesIO(cast(bytes, page.get_payload(decode=True))), encoding=encoding))


def read_html(source: Source) -> str:
    """Read a web page.

    Args:
        source: The page.

    Returns:
        Its visible text, a line a paragraph.

    Example:
        >>> read_html(Source("case.html", io.BytesIO(b"<p>He was <s hidden>not </s>held.</p>")))
        'He was held.'
    """
    if not source.encoding and (declaration := _DECLARATION.search(source.head(_CHUNK))):
        source.encoding = declared_encoding(declaration[1].decode())
    markup, page = source.text() or " ", _Page()
    # The text is decoded already, so lxml must not apply the page's declaration again.
    parser = etree.HTMLParser(target=cast(Any, page), encoding="utf-8")
    return page.read(parser, (markup[start : start + _CHUNK].encode() for start in range(0, len(markup), _CHUNK)))
