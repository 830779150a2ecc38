"""The paragraphs, styles and lists of a Word 97 file, in the terms of a .docx. Section numbers are those of MS-DOC."""

import io
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from struct import unpack_from

import olefile
from lxml import etree

from subsumo.formats import limits

# Places in the file's list of its tables, FibRgFcLcb97 (2.5.6).
_STYLES, _PARAGRAPHS, _PIECES, _LISTS, _OVERRIDES = 1, 13, 33, 73, 74
_PAGE = 512
_SETTINGS = {0x260A: "ilvl", 0x460B: "numId"}  # sprmPIlvl and sprmPIlfo (2.6.2).
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, 0, 3)  # By a property's top three bits. With 0, the operand gives its own size.
# MSONFC (MS-OSHARED, 2.2.1.3), by the names that a .docx has for them. Any other is written in digits.
_FORMATS = dict(enumerate(["decimal", "upperRoman", "lowerRoman", "upperLetter", "lowerLetter", "ordinal"]))
_FORMATS |= {10: "ideographDigital", 11: "japaneseCounting", 14: "decimalFullWidth", 18: "decimalEnclosedCircle"}
_FORMATS |= {19: "decimalFullWidth2", 22: "decimalZero", 23: "bullet", 26: "decimalEnclosedFullstop"}
_FORMATS |= {27: "decimalEnclosedParen", 28: "decimalEnclosedCircleChinese", 29: "ideographEnclosedCircle"}
_FORMATS |= {30: "ideographTraditional", 31: "ideographZodiac", 33: "taiwaneseCounting", 255: "none"}
_FORMATS |= {34: "ideographLegalTraditional", 35: "taiwaneseCountingThousand", 36: "taiwaneseDigital"}
_FORMATS |= {37: "chineseCounting", 38: "chineseLegalSimplified", 39: "chineseCountingThousand"}
_PLACEHOLDERS = {level: f"%{level + 1}" for level in range(9)} | dict.fromkeys(range(10, 32), "")


class Binary:
    """A Word 97 file. Damage raises whatever `olefile` or `struct` makes of it.

    Args:
        content: Its bytes.
    """

    def __init__(self, content: bytes) -> None:
        with olefile.OleFileIO(io.BytesIO(content)) as file:  # It takes fewer than 1,536 bytes for a path.
            self._main: bytes = file.openstream("WordDocument").read()
            self._table: bytes = file.openstream("1Table" if self._main[11] & 2 else "0Table").read()

    @property
    def has_lists(self) -> bool:
        return bool(self._extent(_LISTS)[1] and self._extent(_OVERRIDES)[1])

    def paragraphs(self) -> Iterator[tuple[str, dict[str, str]]]:
        """Each paragraph of the body, hidden and deleted words included, with its `pStyle`, `numId` and `ilvl`."""
        start, size = self._extent(_PARAGRAPHS)
        count = (size - 4) // 8
        bounds = unpack_from(f"<{count}I", self._table, start)
        pages = unpack_from(f"<{count}I", self._table, start + 4 * count + 4)
        text = ""
        for piece, offset, width in self._pieces():
            *ended, rest = piece.replace("\a", "\r").split("\r")
            for own in ended:
                offset += width * len(own.encode("utf-16-le", "surrogatepass")) // 2
                yield text + own, self._settings_at(offset, pages[bisect_right(bounds, offset) - 1] & 0x3FFFFF)
                text, offset = "", offset + width
            text += rest

    def styles(self) -> etree._Element:
        """The paragraph styles of the STSH (2.9.271), as far as they number their paragraphs."""
        root, at = etree.Element("styles"), self._extent(_STYLES)[0]
        header, count, fixed = unpack_from("<3H", self._table, at)
        at += 2 + header
        for index in range(count):
            [size] = unpack_from("<H", self._table, at)
            style, at = self._table[at + 2 : at + 2 + size], at + 2 + size + size % 2
            if size and (kind_and_base := unpack_from("<H", style, 2)[0]) & 15 == 1:
                after_name = fixed + 2 * unpack_from("<H", style, fixed)[0] + 4
                settings = _settings(style[after_name + 4 : after_name + 2 + unpack_from("<H", style, after_name)[0]])
                element = _with(etree.SubElement(root, "style", styleId=str(index)), basedOn=kind_and_base >> 4)
                _with(etree.SubElement(etree.SubElement(element, "pPr"), "numPr"), **settings)
        return root

    def numbering(self) -> etree._Element:
        """The lists of the PlfLst (2.9.201), and the PlfLfo (2.9.200) through which paragraphs name them."""
        root, start = etree.Element("numbering"), self._extent(_LISTS)[0]
        [count] = unpack_from("<H", self._table, start)
        at = start + 2 + 28 * count
        for index in range(count):
            name, _, *styles, flags = unpack_from("<2I9HB", self._table, start + 2 + 28 * index)
            definition = etree.SubElement(root, "abstractNum", abstractNumId=str(name))
            for depth in range(1 if flags & 1 else 9):
                at = self._level(definition, depth, at)
                _with(definition[-1], pStyle=styles[depth])
        start = self._extent(_OVERRIDES)[0]
        [count] = unpack_from("<I", self._table, start)
        at = start + 4 + 16 * count
        for index in range(count):
            name, overrides = unpack_from("<I8xB", self._table, start + 4 + 16 * index)
            list_, at = _with(etree.SubElement(root, "num", numId=str(index + 1)), abstractNumId=name), at + 4
            for _ in range(overrides):
                (first, flags), at = unpack_from("<iB", self._table, at), at + 8
                override = etree.SubElement(list_, "lvlOverride", ilvl=str(flags & 15))
                if flags & 32:
                    first, at = unpack_from("<i", self._table, at)[0], self._level(override, flags & 15, at)
                if flags & 16:
                    _with(override, startOverride=first)
        return root

    def _extent(self, table: int) -> tuple[int, int]:
        start, size = unpack_from("<2I", self._main, 154 + 8 * table)
        return start, size

    def _pieces(self) -> Iterator[tuple[str, int, int]]:
        """The body's text by the piece table (2.9.38), with each piece's offset and its bytes a character."""
        at, [left] = self._extent(_PIECES)[0], unpack_from("<I", self._main, 76)
        limits.check("unit.characters", left, limits.CHARACTERS)
        while self._table[at] == 1:
            at += 3 + unpack_from("<H", self._table, at + 1)[0]
        count = (unpack_from("<I", self._table, at + 1)[0] - 4) // 12
        for index, (first, last) in enumerate(pairwise(unpack_from(f"<{count + 1}I", self._table, at + 5))):
            [place] = unpack_from("<I", self._table, at + 11 + 4 * count + 8 * index)
            offset, width = ((place & 0x3FFFFFFF) // 2, 1) if place & 0x40000000 else (place, 2)
            left -= (length := max(min(last - first, left), 0))
            stored = self._main[offset : offset + width * length]
            text = stored.decode("utf-16-le", "surrogatepass") if width == 2 else stored.decode("cp1252", "replace")
            yield text, offset, width

    def _settings_at(self, offset: int, page_number: int) -> dict[str, str]:
        """From the PapxFkp (2.9.174) that covers a paragraph's mark."""
        page = self._main[page_number * _PAGE : (page_number + 1) * _PAGE]
        index = bisect_right(unpack_from(f"<{page[-1]}I", page), offset) - 1
        if not (at := 2 * page[4 * page[-1] + 4 + 13 * index]):
            return {}
        stored = page[at + 1 : at + 2 * page[at]] if page[at] else page[at + 2 : at + 2 + 2 * page[at + 1]]
        return {"pStyle": str(unpack_from("<H", stored)[0]), **_settings(stored[2:])}

    def _level(self, parent: etree._Element, depth: int, at: int) -> int:
        """Add the LVL (2.9.149) that stands at `at`, and give its end."""
        first, format_, flags, suffix, *skipped, restart = unpack_from("<iBB9xB8x3B", self._table, at)
        at += 28 + sum(skipped)
        end = at + 2 + 2 * unpack_from("<H", self._table, at)[0]
        _with(
            etree.SubElement(parent, "lvl", ilvl=str(depth)),
            start=first,
            numFmt=_FORMATS.get(format_, "decimal"),
            lvlText=self._table[at + 2 : end].decode("utf-16-le", "replace").translate(_PLACEHOLDERS),
            suff={1: "space", 2: "nothing"}.get(suffix, "tab"),
            isLgl=flags & 4,
            lvlRestart=restart if flags & 8 else "",
        )
        return int(end)


def _settings(properties: bytes) -> dict[str, str]:
    found, at = {}, 0
    while at + 2 < len(properties):
        [code], at = unpack_from("<H", properties, at), at + 2
        size = _OPERAND_BYTES[code >> 13] or 1 + properties[at]
        if code in _SETTINGS:
            found[_SETTINGS[code]] = str(int.from_bytes(properties[at : at + size], "little"))
        at += size
    return found


def _with(element: etree._Element, **settings: object) -> etree._Element:
    for name, value in settings.items():
        etree.SubElement(element, name, val=str(value))
    return element
