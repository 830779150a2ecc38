"""The text of one part of a Word file, as a reader sees it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from subsumo.errors import InputError
from subsumo.formats.documents.markup import Gatherer
from subsumo.formats.documents.word.lists import Lists
from subsumo.formats.documents.word.styles import Styles, attribute, is_on
from subsumo.formats.documents.word.symbols import UNKNOWN, in_font, symbol, without_font
from subsumo.messages import Message

_DELETED = {"del", "moveFrom"}
# The second copy of a text box, settings from before a tracked change, tab stops, and pronunciation guides.
_UNSEEN = {"Fallback", "pPrChange", "rPrChange", "tabs", "rt"}
# Formatting, which is most of a document's elements. lxml still reports each, but nothing more is asked about them.
_FORMATTING = {"b", "bCs", "i", "iCs", "sz", "szCs", "lang", "color", "noProof", "spacing", "jc", "ind", "kern", "u"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_UNREAD = {
    **dict.fromkeys(["blip", "imagedata"], "part.pictures"),
    **dict.fromkeys(["object", "subDoc"], "part.objects"),
    **dict.fromkeys(["chart", "relIds"], "part.charts"),
    "commentReference": "part.comments",
}
_SYMBOL_FIELD = re.compile(r'SYMBOL (\d{1,5})\b(?:.{0,40}?\\f "([^"]*+))?')
_CODE = re.compile("[0-9A-Fa-f]{1,4}")


@dataclass
class _Field:
    """`has_result` is set where the instruction ends and what Word last showed for it begins."""

    instruction: list[str] = field(default_factory=list)
    has_result: bool = False


class Body(Gatherer):
    """Takes every run of text wherever it stands, so smart tags, links, fields and tables lose nothing.

    Args:
        styles: The document's styles.
        lists: Its numbering.
        embedded: Gives the text of an embedded part from its id, or None if that is not read.

    Example:
        >>> from lxml import etree
        >>> styles = Styles(etree.Element("styles"))
        >>> body = Body(styles, Lists(etree.Element("numbering"), styles), lambda _: None)
        >>> runs = "<r><rPr><vanish/></rPr><t>Not </t></r><r><t>guilty</t></r>"
        >>> body.read(etree.XMLParser(target=body), [f"<p>{runs}</p>"])
        'guilty'
    """

    def __init__(self, styles: Styles, lists: Lists, embedded: Callable[[str], str | None]) -> None:
        super().__init__()
        self.unread = Counter[str]()
        self._styles, self._lists, self._embedded = styles, lists, embedded
        # The settings of the open paragraphs and runs. A text box has its own, inside those of its anchor.
        self._settings: dict[str, list[dict[str, str]]] = {"p": [{}], "r": [{}]}
        self._fields: list[_Field] = []
        self._sequences = Counter[str]()

    def is_hidden(self, tag: str, attributes: Mapping[str, str]) -> bool:
        if tag in _FORMATTING:
            return True
        if tag in _DELETED and self.open[-3:-1] == ["pPr", "rPr"]:
            return False  # It is the paragraph's mark that was deleted.
        if tag == "object":  # Its picture is only a preview.
            self.unread[_UNREAD[tag]] += self._is_run_seen()
        elif self.open[-2:-1] == ["r"] and tag not in ("rPr", "fldChar", "instrText"):
            return not self._is_run_seen()
        return tag in _DELETED or tag in _UNSEEN or tag == "object"

    def enter(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in self._settings:
            self._settings[tag].append({})
        elif tag in ("pStyle", "numId", "ilvl") or (tag in ("vanish", *_DELETED) and self.open[-3:-2] == ["pPr"]):
            self._settings["p"][-1][tag] = attribute(attributes)
        elif tag in ("rStyle", "vanish", "rFonts") and self.open[-3:-2] == ["r"]:
            self._settings["r"][-1][tag] = attribute(attributes, "ascii" if tag == "rFonts" else "val")
        elif tag in _CHARACTERS:
            self.add(_CHARACTERS[tag])
        elif tag in ("br", "cr"):
            self.end_line()
        elif tag == "sym":
            code = attribute(attributes, "char")
            self._show(symbol(attribute(attributes, "font"), int(code, 16)) if _CODE.fullmatch(code) else UNKNOWN)
        elif tag == "fldChar":
            self._mark_field(attribute(attributes, "fldCharType"))
        elif tag == "txbxContent":
            self.begin_aside()
        elif tag == "textpath":  # WordArt, in which a court's name is sometimes set.
            self.add(attribute(attributes, "string"))
        elif tag == "altChunk":
            text = self._embedded(attribute(attributes, "id"))
            self.unread["part.objects"] += text is None
            self.end_paragraph()
            self.add(text or "")
            self.end_paragraph()
        elif tag in _UNREAD:
            self.unread[_UNREAD[tag]] += 1

    def leave(self, tag: str) -> None:
        if tag == "r":
            self._settings[tag].pop()
        elif tag == "p":
            paragraph = self._settings[tag].pop()
            # Without its mark, a paragraph runs on into the next one.
            if _DELETED.isdisjoint(paragraph) and not self._is_hidden(paragraph, paragraph.get("pStyle")):
                self.end_paragraph(self._lists.next_number(paragraph))
        elif tag == "tc":
            self.end_paragraph()
        elif tag == "txbxContent":
            self.end_aside()

    def text(self, text: str) -> None:
        if self.open[-1] == "t":
            self._show(in_font(self._settings["r"][-1].get("rFonts", ""), text))
        elif self.open[-1] == "instrText" and self._fields:
            self._fields[-1].instruction.append(text)

    def doctype(self, *_: object) -> None:
        raise InputError(Message("word_entities"))

    def _show(self, text: str) -> None:
        text = text if text.isascii() else without_font(text)[0]
        if UNKNOWN in text:
            self.unread["part.symbols"] += text.count(UNKNOWN)
        self.add(text)

    def _is_run_seen(self) -> bool:
        run, paragraph = self._settings["r"][-1], self._settings["p"][-1]
        if "vanish" not in run and not self._styles.may_hide:
            return True
        return not self._is_hidden(run, run.get("rStyle"), paragraph.get("pStyle"))

    def _is_hidden(self, own: dict[str, str], *styles: str | None) -> bool:
        return is_on(own["vanish"]) if "vanish" in own else any(map(self._styles.hides, styles))

    def _mark_field(self, mark: str) -> None:
        if mark == "begin":
            self._fields.append(_Field())
        elif self._fields and mark == "separate":
            self._fields[-1].has_result = True
        elif self._fields and mark == "end":
            ended = self._fields.pop()
            instruction = " ".join("".join(ended.instruction).split())
            if self._is_run_seen():
                self._work_out(instruction, is_shown=ended.has_result)

    def _work_out(self, instruction: str, *, is_shown: bool) -> None:
        """Word stores no result for some fields, and works them out as it shows the page."""
        kind, name, *_ = [*instruction.upper().split(" "), ""]
        if kind in ("SEQ", "AUTONUM"):
            self._sequences[name := name if kind == "SEQ" else kind] += 1
        if is_shown or "\\h" in instruction:
            return
        if kind in ("SEQ", "AUTONUM"):
            self.add(f"{self._sequences[name]}{'' if kind == 'SEQ' else '.'}")
        elif kind in ("LISTNUM", "AUTONUMLGL", "AUTONUMOUT"):
            self.unread["part.numbers"] += 1
        elif found := _SYMBOL_FIELD.match(instruction):
            self._show(symbol(found[2] or "", int(found[1])))
