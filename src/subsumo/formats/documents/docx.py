"""A Word file's parts: its body, its notes, and the documents that it embeds."""

import posixpath
import re
import zipfile
from collections import Counter
from typing import Any, cast
from urllib.parse import unquote

from lxml import etree

from subsumo.errors import InputError, LimitError
from subsumo.formats import archives, detection, limits
from subsumo.formats.documents.html import read_html, read_mhtml
from subsumo.formats.documents.paragraphs import is_page_number
from subsumo.formats.documents.rtf import read_rtf
from subsumo.formats.documents.unread import name_unread
from subsumo.formats.documents.word.body import Body
from subsumo.formats.documents.word.lists import Lists
from subsumo.formats.documents.word.styles import Styles
from subsumo.formats.source import Source
from subsumo.messages import Message

BODY_PART = re.compile(r"word/document\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_MARGIN = re.compile(r"word/(?:header|footer)\d*\.xml")
_CHUNK = 1 << 16


def read_docx(source: Source) -> str:
    """Read a Word file as Word shows it, with its tracked changes accepted and its notes at the end.

    Args:
        source: The file.

    Returns:
        Its text, a line a paragraph. What is not read, such as a picture, is named in a warning.

    Example:
        >>> import io
        >>> with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        ...     archive.writestr("word/document.xml", "<document><p><r><t>The facts.</t></r></p></document>")
        >>> read_docx(Source("case.docx", packed))
        'The facts.'
    """
    archive = archives.open_zip(source)
    names = archive.namelist()
    if not (body := next(filter(BODY_PART.fullmatch, names), None)):
        raise InputError(Message("not_word"))
    try:
        package = _Package(source, archive, body)
        text = "\n".join(filter(None, (package.text(name) for name in (body, *_NOTES) if name in names)))
        unread = package.unread.copy()
        margins = {package.text(name) for name in names if _MARGIN.fullmatch(name)}
    except InputError:
        raise
    except (etree.XMLSyntaxError, RuntimeError, *archives.DAMAGE) as error:
        raise InputError(Message("word_damaged")) from error
    limits.check("unit.characters", len(text), limits.CHARACTERS)
    unread["part.margins"] = sum(not is_page_number(margin) for margin in margins)
    name_unread(source, unread)
    return text


class _Package:
    def __init__(self, source: Source, archive: zipfile.ZipFile, body: str) -> None:
        self.unread = Counter[str]()
        self._source, self._archive = source, archive
        self._styles = Styles(self._tree("word/styles.xml"))
        self._lists = Lists(self._tree("word/numbering.xml"), self._styles)
        links = self._tree(f"word/_rels/{posixpath.basename(body)}.rels")
        self._targets = {link.get("Id"): link.get("Target", "") for link in links.iterchildren("{*}Relationship")}

    def text(self, name: str) -> str:
        part = Body(self._styles, self._lists, self._embedded)
        with self._archive.open(name) as stream:
            parser = etree.XMLParser(target=cast(Any, part), resolve_entities=False, huge_tree=True)
            text = part.read(parser, iter(lambda: stream.read(_CHUNK), b""))
        self.unread += part.unread
        return text

    def _tree(self, name: str) -> etree._Element:
        if not (entry := self._archive.NameToInfo.get(name)):
            return etree.Element("missing")
        limits.check("unit.style_bytes", entry.file_size, limits.STYLE_BYTES, "advice.plain_text")
        return etree.fromstring(archives.unpack(self._archive, entry), etree.XMLParser(resolve_entities=False))

    def _embedded(self, link: str) -> str | None:
        """Programs that fill in a template often put the judgment in as a file of its own. A link is never followed."""
        name = posixpath.normpath(posixpath.join("/word", unquote(self._targets.get(link, "")))).lstrip("/")
        if not (entry := self._archive.NameToInfo.get(name)):
            return None
        self._source.count_unpacked(entry.file_size)  # Again, since the body may embed one part many times.
        part = self._source.inner(name, archives.unpack(self._archive, entry))
        readers = {"docx": read_docx, "html": read_html, "mhtml": read_mhtml, "rtf": read_rtf, "text": Source.text}
        try:
            reader = readers.get(detection.detect_format(part)) if not name.endswith(".xml") else None
            return reader(part) if reader else None
        except LimitError:
            raise
        except InputError:
            return None
