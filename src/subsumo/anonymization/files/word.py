"""A Word file to a Word file. Each replacement takes the formatting of the first character that it replaces."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from lxml import etree

from subsumo.anonymization.anonymizer import Anonymizer, Copy
from subsumo.anonymization.files.word_cleaning import clean
from subsumo.anonymization.files.word_package import Package, name_of, remove
from subsumo.formats.source import Source
from subsumo.messages import Message
from subsumo.records import Replacement

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Attributes that hold prose: a picture's description, a watermark, an entry of a list to choose from.
_PROSE = ("descr", "title", "alt", "string", "displayText")
_FONTS = ("rFonts", "font", "altName", "latin", "ea", "cs", "sym", "buFont")
_HAS_A_WORD = re.compile(r"[^\W\d_]{2}|\d{9}")
_KEEPS_SPACES = "{http://www.w3.org/XML/1998/namespace}space"


@dataclass
class _Piece:
    """A stretch of the document's text, and the element or the attribute that holds it, if it can be changed."""

    text: str
    element: etree._Element | None = None
    attribute: str = ""


def anonymized_word(source: Source, anonymizer: Anonymizer) -> tuple[bytes, Copy]:
    """The new file, and the copy of all its text: the body first, and then the other parts together."""
    package, bookmarks = Package(source), dict[str, str]()
    trees = [tree for name, tree in package.trees.items() if name.startswith("word/") and name.endswith(".xml")]
    for tree in trees:
        clean(tree, bookmarks)
    parts = [list(_paragraphs(trees[0])), [piece for tree in trees[1:] for piece in _paragraphs(tree)]]
    parts[1] += [piece for tree in trees for piece in _descriptions(tree)]
    copy = Copy(anonymizer, ["".join(piece.text for piece in pieces) for pieces in parts])
    for pieces, replacements in zip(parts, copy.replacements, strict=True):
        _replace(pieces, replacements)
    _sweep(trees, copy)
    if count := package.counts["pictures"]:
        source.warn(Message("pictures_unchecked", count=count))
    if count := package.counts["objects"]:
        source.warn(Message("objects_removed", count=count))
    if count := package.counts["chunks"]:
        source.warn(Message("chunks_written_out", count=count))
    return package.to_bytes(), copy


def _paragraphs(tree: etree._Element) -> Iterator[_Piece]:
    """Word cuts a paragraph into runs anywhere, even within a name. A text box follows the paragraph that has it."""
    paragraphs = dict[etree._Element | None, list[_Piece]]()
    for element in tree.iter("{*}t", "{*}v", *(f"{{*}}{name}" for name in _CHARACTERS)):
        name, owner = name_of(element), next(element.iterancestors("{*}p", "{*}rt", "{*}tabs", "{*}tabLst"), element)
        if name in ("t", "v") and not (name == "v" and re.fullmatch(r"[\d.Ee-]*", element.text or "")):
            paragraphs.setdefault(owner, []).append(_Piece(element.text or "", element))
        elif name in _CHARACTERS and name_of(owner) == "p":
            paragraphs.setdefault(owner, []).append(_Piece(_CHARACTERS[name]))
    for pieces in paragraphs.values():
        yield from (*pieces, _Piece("\n"))


def _descriptions(tree: etree._Element) -> Iterator[_Piece]:
    for element in tree.iter("{*}*"):
        for key, value in element.items():
            if value and name_of(str(key)) in _PROSE:
                yield from (_Piece(str(value), element, str(key)), _Piece("\n"))


def _replace(pieces: Sequence[_Piece], replacements: Sequence[Replacement]) -> None:
    starts, changed = [0, *accumulate(len(piece.text) for piece in pieces)], dict[int, _Piece]()
    for one in reversed(replacements):  # From the end, so that the offsets before it still hold.
        covered = range(bisect_right(starts, one.start) - 1, bisect_right(starts, one.end - 1))
        editable = [number for number in covered if pieces[number].element is not None]
        for number in editable:
            piece, new = pieces[number], one.replacement if number == editable[0] else ""
            piece.text = piece.text[: max(one.start - starts[number], 0)] + new + piece.text[one.end - starts[number] :]
            changed[number] = piece
    for piece in changed.values():
        if (element := piece.element) is not None and piece.attribute:
            element.set(piece.attribute, piece.text)
        elif element is not None:
            element.text = piece.text
            if "wordprocessingml" in str(element.tag):
                element.set(_KEEPS_SPACES, "preserve")
            # A phonetic guide above a name spells it out.
            for ruby in element.iterancestors("{*}ruby"):
                for sound in ruby.findall("{*}rt/{*}r"):
                    remove(sound)


def _sweep(trees: Sequence[etree._Element], copy: Copy) -> None:
    """Take the document's names out of every other string, such as a style's name or a form's default."""
    swept = cache(lambda value: copy.value(value) if _HAS_A_WORD.search(value) else value)
    for element in (element for tree in trees for element in tree.iter("{*}*") if name_of(element) not in _FONTS):
        if element.text and name_of(element) not in ("t", "v"):
            element.text = swept(element.text)
        for key, value in element.items():
            if name_of(str(key)) not in (*_PROSE, "style", "uri") and (new := swept(value)) != value:
                element.set(key, new)
