"""MediaWiki dumps, a page at a time, and wikitext as plain text with its links."""

import bz2
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from subsumo.errors import InputError
from subsumo.formats.readers import kind_at, read_documents
from subsumo.formats.remote import is_url
from subsumo.formats.source import open_source
from subsumo.formats.tables.rows import Columns
from subsumo.messages import Message

_CATEGORY = re.compile(r"\[\[\s*+category\s*+:([^\]|\n]{1,255}+)", re.IGNORECASE)
_NOT_PROSE = re.compile(r"\s*+(?:file|image|category|media|[a-z]{2,3}(?:-[a-z]+)?(?=:\S))\s*+:", re.IGNORECASE)
_HIDDEN_TAGS = {"ref", "references", "table", "gallery", "math", "timeline", "imagemap", "score", "syntaxhighlight"}
_EMPHASIS = re.compile("''+")
_LINK_TRAIL = re.compile("[a-z]*")


class Link(NamedTuple):
    start: int
    end: int
    target: str


@dataclass(frozen=True)
class Page:
    """An article. `redirect` is the title that it leads to, or empty."""

    title: str
    redirect: str
    wikitext: str

    @property
    def categories(self) -> list[str]:
        return [normal_title(name) for name in _CATEGORY.findall(self.wikitext)]

    def prose(self) -> tuple[str, list[Link]]:
        """The text without templates, tables, notes, pictures and headings."""
        import mwparserfromhell

        pieces: list[str] = []
        links, length = [], 0
        for text, target in _pieces(mwparserfromhell.parse(self.wikitext, skip_style_tags=True)):
            if target:
                links.append(Link(length, length + len(text), target))
            pieces.append(text)
            length += len(text)
        prose = "".join(pieces)
        # The anchor of [[appeal]]s is "appeals".
        return prose, [
            link._replace(end=cast(re.Match[str], _LINK_TRAIL.match(prose, link.end)).end()) for link in links
        ]


def normal_title(title: str) -> str:
    """As MediaWiki has it: spaces for underscores, no section, and a capital first."""
    plain = " ".join(unescape(title).partition("#")[0].replace("_", " ").split())
    return plain[:1].upper() + plain[1:]


def is_dump(name: str) -> bool:
    with open_source(name) as source:
        return source.head(200).startswith(b"BZh") or b"<mediawiki" in source.head(2000)


def read_texts(paths: Iterable[str], columns: Columns, encoding: str | None = None) -> Iterator[str]:
    """The articles of the dumps among `paths`, and the documents of the rest."""
    for path in paths:
        if (kind_at(path) == "file" if is_url(path) else Path(path).is_file()) and is_dump(path):
            yield from (page.prose()[0] for page in read_pages(path) if not page.redirect)
        else:
            yield from (document.text for document in read_documents(path, columns=columns, encoding=encoding))


def read_pages(name: str) -> Iterator[Page]:
    """The articles and redirects of a dump, which may be packed with bzip2 or gzip. Of a history, the last text."""
    from lxml import etree

    with open_source(name) as source:
        stream = cast(IO[bytes], bz2.BZ2File(source.stream)) if source.head(3) == b"BZh" else source.stream
        try:
            for _, element in etree.iterparse(stream, tag=("{*}page", "{*}revision"), resolve_entities=False):
                if element.tag.endswith("revision"):
                    if (earlier := element.getprevious()) is not None and earlier.tag == element.tag:
                        element.getparent().remove(earlier)
                    continue
                if element.findtext("{*}ns", "0") == "0":
                    redirect = element.find("{*}redirect")
                    target = "" if redirect is None else normal_title(redirect.get("title", ""))
                    yield Page(
                        normal_title(element.findtext("{*}title", "")), target, element.findtext(".//{*}text", "")
                    )
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
        except etree.XMLSyntaxError as error:
            source.line = error.lineno or 0
            raise InputError(Message("dump_cut_short")) from error
        except OSError as error:
            raise InputError(Message("dump_damaged")) from error


def _pieces(code: Any) -> Iterator[tuple[str, str]]:
    """Each run of visible text, and the title that it links to or ""."""
    from mwparserfromhell import nodes

    for node in code.nodes:
        if isinstance(node, nodes.Text):
            yield _EMPHASIS.sub("", node.value), ""
        elif isinstance(node, nodes.HTMLEntity):
            yield node.normalize(), ""
        elif isinstance(node, nodes.Wikilink) and not _NOT_PROSE.match(title := str(node.title)):
            anchor = "".join(text for text, _ in _pieces(node.text or node.title))
            yield anchor.strip(), normal_title(title)
        elif isinstance(node, nodes.ExternalLink) and node.title:
            yield from _pieces(node.title)
        elif isinstance(node, nodes.Tag) and str(node.tag).lower() == "br":
            yield " ", ""
        elif isinstance(node, nodes.Tag) and node.contents and str(node.tag).lower() not in _HIDDEN_TAGS:
            yield from _pieces(node.contents)
