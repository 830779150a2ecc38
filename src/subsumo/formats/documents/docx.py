"""The text of a Word file, with its tracked changes accepted and its notes at the end."""

import re
import zipfile
from collections.abc import Mapping
from typing import Any, cast

from lxml import etree

from subsumo.errors import InputError
from subsumo.formats import limits
from subsumo.formats.documents.markup import Gatherer
from subsumo.formats.source import Source
from subsumo.messages import Message

_BODY = re.compile(r"word/document\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
# Deleted text, a moved text's old place, the second copy of a text box, paragraph settings and pronunciation guides.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rt"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_CHUNK = 1 << 16


class _Part(Gatherer):
    """Takes every run of text wherever it stands, so smart tags, links, fields and tables lose nothing."""

    def is_hidden(self, tag: str, attributes: Mapping[str, str]) -> bool:
        return tag in _UNSEEN

    def enter(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in _CHARACTERS:
            self.add(_CHARACTERS[tag])
        elif tag in ("br", "cr"):
            self.end_line()
        elif tag == "p":
            self.end_paragraph()

    def leave(self, tag: str) -> None:
        if tag == "p":
            self.end_paragraph()

    def text(self, text: str) -> None:
        if self.open[-1] == "t":
            self.add(text)

    def doctype(self, *_: object) -> None:
        raise InputError(Message("word_entities"))


def read_docx(source: Source) -> str:
    archive = limits.open_archive(source.whole())
    names = archive.namelist()
    if not (body := next(filter(_BODY.fullmatch, names), None)):
        raise InputError(Message("not_word"))
    try:
        text = "\n".join(filter(None, (_read_part(archive, name) for name in (body, *_NOTES) if name in names)))
    except (etree.XMLSyntaxError, zipfile.BadZipFile, RuntimeError) as error:
        raise InputError(Message("word_damaged")) from error
    limits.check("unit.characters", len(text), limits.CHARACTERS)
    return text


def _read_part(archive: zipfile.ZipFile, name: str) -> str:
    part = _Part()
    with archive.open(name) as stream:
        parser = etree.XMLParser(target=cast(Any, part), resolve_entities=False, huge_tree=True)
        return part.read(parser, iter(lambda: stream.read(_CHUNK), b""))
