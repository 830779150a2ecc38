"""The text of a file of Word 97 to 2003. WPS Office writes the same format, as .wps."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import office_oxide

from subsumo.errors import InputError, UnreadFormatError
from subsumo.formats import limits
from subsumo.formats.documents.paragraphs import is_page_number, join_broken
from subsumo.formats.documents.unread import name_unread
from subsumo.formats.documents.word.old_numbers import OldNumbers
from subsumo.formats.documents.word.symbols import HYPHENS, without_font
from subsumo.formats.extensions import extension
from subsumo.formats.source import Source
from subsumo.messages import Message

# An element of office-oxide's tree, and the keys under which one holds others.
_Element = dict[str, Any]
_CHILDREN = ("content", "items", "nested", "rows", "cells")
_ASIDES = ("text_box", "footnote", "endnote")


def read_doc(source: Source) -> str:
    """Read an old Word file, with its tracked changes accepted, no hidden text, and its notes at the end.

    Args:
        source: The file.

    Returns:
        Its text, a line a paragraph. What is not read, such as a picture, is named in a warning.

    Example:
        >>> import io
        >>> read_doc(Source("case.doc", io.BytesIO(b"cut short")))  # doctest: +ELLIPSIS
        Traceback (most recent call last):
        subsumo.errors.UnreadFormatError: .doc files are not read if they are damaged, ...
    """
    content = source.whole().read()
    try:
        sections = office_oxide.Document.from_bytes(content, "doc").to_ir()["sections"]
    except office_oxide.OfficeOxideError as error:
        suffix = extension(source.name)
        if suffix in (".docx", ".docm"):  # With a password, a new Word file comes in the container of an old one.
            raise InputError(Message("office_password", suffix=suffix)) from error
        advice = Message("advice.docx")
        raise UnreadFormatError(Message("old_word_unread", suffix=suffix or ".doc", advice=advice)) from error
    unread, numbers = Counter[str](), OldNumbers(content)
    elements = (part for section in sections for part in section["elements"])
    text, unread["part.symbols"] = without_font("\n".join(filter(None, _paragraphs(elements, unread, numbers))))
    unread["part.doc_numbers"] = max(unread["part.doc_numbers"] - numbers.given, 0)
    limits.check("unit.characters", len(text), limits.CHARACTERS)
    margins = [part for section in sections for key, part in section.items() if key.endswith(("header", "footer"))]
    unread["part.margins"] = len({words for part in margins if (words := _words(part))})
    name_unread(source, unread)
    return text


def _paragraphs(elements: Iterable[_Element], unread: Counter[str], numbers: OldNumbers | None = None) -> Iterator[str]:
    for element in elements:
        kind, children = element.get("type"), _children(element)
        if kind == "image":
            unread["part.pictures"] += 1
        elif element.get("marker") == "comment":
            unread["part.comments"] += 1
        else:
            if element.get("ordered"):  # Those that `numbers` finds are taken off at the end.
                unread["part.doc_numbers"] += len(element["items"])
            if kind in ("paragraph", "heading"):
                runs = ("\n" if run.get("type") == "line_break" else run.get("text", "") for run in children)
                text = join_broken("".join(runs).translate(HYPHENS).split("\n"))
                yield numbers.before(text) + text if numbers else text
            yield from _paragraphs(children, unread, None if kind in _ASIDES else numbers)


def _children(element: _Element) -> list[_Element]:
    held = (element.get(key) or [] for key in _CHILDREN)
    return [child for children in held for child in (children if isinstance(children, list) else [children])]


def _words(margin: _Element | None) -> str:
    text = "".join(_paragraphs([margin or {}], Counter()))
    return "" if is_page_number(text) else text
