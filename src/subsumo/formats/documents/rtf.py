"""The text of an RTF file. striprtf decodes it, once it is cut down to what a reader sees."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from striprtf.striprtf import rtf_to_text

from subsumo.errors import InputError
from subsumo.formats import decoding, limits
from subsumo.formats.documents.paragraphs import is_page_number, join_broken
from subsumo.formats.documents.unread import name_unread
from subsumo.formats.documents.word.symbols import HYPHENS, UNKNOWN, symbol, without_font
from subsumo.formats.source import Source, is_text
from subsumo.messages import Message

# Where the content of each kind of group goes. striprtf would drop notes and text boxes, and keep a link's address.
_PLACES = {
    **dict.fromkeys(["footnote", "shptxt"], "notes"),
    **dict.fromkeys([f"{margin}{side}" for margin in ("header", "footer") for side in ("", "l", "r", "f")], "margins"),
    **dict.fromkeys(["fldinst", "shprslt", "nonshppict", "stylesheet", "listtable", "listoverridetable"], "nowhere"),
    "fonttbl": "fonts",
}
_UNREAD = {"pict": "part.pictures", "object": "part.objects", "annotation": "part.comments"}
# striprtf would drop a paragraph's number, and part cells with a bar. `\line` is told from `\par` by a vertical tab.
_REWRITTEN = {"pntext": r"\pard ", "cell": r"\par ", "nestcell": r"\par ", "line": "\v", "-": "", "_": "-"}
_WORDS = "|".join(["v", "deleted", "plain", "bin", *_PLACES, *_UNREAD, *filter(str.isalpha, _REWRITTEN)])
_TOKEN = re.compile(rf"\\(?:(?P<word>{_WORDS})(?![a-z])(?P<number>\d{{0,10}}) ?|(?P<sign>[-_\\{{}}]))|[{{}}]")
_FONT = re.compile(r"(\\f\d{1,10})(?:\\(?!fcharset|f\d)\w++| )*+(\\fcharset\d{1,3})")
# Word writes what Insert Symbol put in as a field with no result.
_SYMBOL_FIELD = re.compile(r'(?=\{\\field\b[^}]{0,400}?SYMBOL (\d{1,5})\s++\\\\f "([^"]{0,40}+))')
_BULLET = re.compile("^[\uf000-\uf0ff·•]\t", re.MULTILINE)
_RAW_BYTE = re.compile("[\x80-\xff]")


class _Group(NamedTuple):
    place: str = "body"
    is_hidden: bool = False
    is_deleted: bool = False


def read_rtf(source: Source) -> str:
    """Read RTF, with its tracked changes accepted, no hidden text, and its notes and text boxes at the end.

    Args:
        source: The file.

    Returns:
        Its text, a line a paragraph. What is not read is named in a warning.

    Example:
        >>> import io
        >>> read_rtf(Source("case.rtf", io.BytesIO(rb"{\\rtf1 He was {\\v never }held.}")))
        'He was held.'
    """
    unread = Counter[str]()
    markup = source.whole().read().decode("latin-1")
    places = _sort(_SYMBOL_FIELD.sub(_symbol_before, markup) if "SYMBOL" in markup else markup, unread)
    fonts = "".join(f"{{{font}{charset} font;}}\n" for font, charset in _FONT.findall(places["fonts"]))

    def text_of(markup: str) -> str:
        escaped = _RAW_BYTE.sub(lambda byte: rf"\'{ord(byte[0]):x}", markup)
        text = rtf_to_text(rf"{{{{\fonttbl{fonts}}}{escaped}}}", source.encoding or "cp1252", decoding.ERRORS)
        # A character beyond the first 65,536 comes as its two halves.
        return str(text).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass").replace("\0", "")

    try:
        text = text_of(places["body"] + r"\par " + places["notes"])
        unread["part.margins"] = len(
            {line for line in text_of(places["margins"]).splitlines() if not is_page_number(line)}
        )
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(Message("word_damaged")) from error
    if not is_text(text):
        raise InputError(Message("bytes_not_text"))
    limits.check("unit.characters", len(text), limits.CHARACTERS)
    text, unread["part.symbols"] = without_font(_BULLET.sub("", text).translate(HYPHENS))
    name_unread(source, unread)
    return "\n".join(filter(None, (join_broken(paragraph.split("\v")) for paragraph in text.split("\n"))))


def _symbol_before(field: re.Match[str]) -> str:
    shown = symbol(field[2], int(field[1]))
    return rf"{{\uc0\u{0xF000 if shown == UNKNOWN else ord(shown)} }}"  # 0xF000 is counted later as not read.


def _sort(markup: str, unread: Counter[str]) -> dict[str, str]:
    """The markup of each place, without what is hidden or deleted. Each keeps its braces balanced."""
    pieces, groups = defaultdict[str, list[str]](list), [_Group()]
    position = markup.find("{") + 1
    while groups:
        if not (token := _TOKEN.search(markup, position)):
            raise InputError(Message("file_damaged"))
        group, word = groups[-1], token["word"] or token["sign"]
        is_seen = not (group.is_hidden or group.is_deleted or group.place == "nowhere")
        if is_seen:
            pieces[group.place].append(markup[position : token.start()])
        position = token.end()
        if word is None and token[0] == "{":
            limits.check("unit.nested_elements", len(groups), limits.NESTING, "advice.plain_text")
            pieces[group.place].append("{")
            groups.append(group)
        elif word is None:
            groups.pop()
            if groups:
                _close(pieces, group.place, groups[-1].place)
        elif word == "bin":
            position += int(token["number"] or 0)
        elif word in ("v", "deleted", "plain"):
            groups[-1] = _formatted(group, word, token["number"] != "0")
            pieces[group.place].append(r"\plain ")  # It ends the control word before it, as the one removed did.
        elif word in _PLACES or word in _UNREAD:
            if word in _UNREAD and is_seen and group.place != "margins":
                unread[_UNREAD[word]] += 1
            place = _PLACES.get(word, "nowhere") if is_seen and group.place != "margins" else "nowhere"
            groups[-1] = group._replace(place=place)
            pieces[place].append("{" if place != group.place else "")
        elif is_seen:
            pieces[group.place].append(r"\plain " + _REWRITTEN.get(word, token[0]))
    return defaultdict(str, {place: "".join(markup) for place, markup in pieces.items() if place != "nowhere"})


def _formatted(group: _Group, word: str, is_on: bool) -> _Group:
    if word == "plain":
        return _Group(group.place)
    return group._replace(is_hidden=is_on) if word == "v" else group._replace(is_deleted=is_on)


def _close(pieces: dict[str, list[str]], place: str, outer_place: str) -> None:
    if place != outer_place:
        pieces[place].append(r"\par }")
    pieces[outer_place].append("}")
