"""The numbers that Word shows before paragraphs. They are not in the text: Word counts as it lays a page out."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from lxml import etree

from subsumo.formats.documents.word.styles import Styles, child, is_on, setting

_LEVELS = 9
# Word's own highest starting number, and the longest pattern that it stores.
_HIGHEST_START = 32_767
_LONGEST_PATTERN = 255
_PLACEHOLDER = re.compile("%([1-9])")
_SUFFIXES = {"space": " ", "nothing": ""}
_ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9}
_ROMAN |= {"V": 5, "IV": 4, "I": 1}


def _roman(number: int) -> str:
    numeral = ""
    for letters, value in _ROMAN.items():
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral


def _letter(number: int) -> str:
    """After Z come AA, BB and CC."""
    times, letter = divmod(number - 1, 26)
    return chr(ord("A") + letter) * (times + 1)


def _chinese(number: int, case: str = "low") -> str:
    import cn2an

    return str(cn2an.an2cn(number, case))


def _ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _digits(digits: str) -> Callable[[int], str]:
    return lambda number: "".join(digits[int(digit)] for digit in str(number))


def _series(signs: str) -> Callable[[int], str]:
    return lambda number: signs[number - 1] if 0 < number <= len(signs) else str(number)


def _twenty_from(first: str) -> Callable[[int], str]:
    return _series("".join(chr(ord(first) + offset) for offset in range(20)))


# By the names of ECMA-376, 17.18.59. Any other format is written in digits.
_FORMATS: dict[str, Callable[[int], str]] = {
    "none": lambda _: "",
    "decimalZero": "{:02}".format,
    "upperRoman": _roman,
    "lowerRoman": lambda number: _roman(number).lower(),
    "upperLetter": _letter,
    "lowerLetter": lambda number: _letter(number).lower(),
    "ordinal": _ordinal,
    **dict.fromkeys(["chineseCounting", "chineseCountingThousand", "japaneseCounting"], _chinese),
    **dict.fromkeys(["taiwaneseCounting", "taiwaneseCountingThousand"], _chinese),
    **dict.fromkeys(["chineseLegalSimplified", "ideographLegalTraditional"], lambda number: _chinese(number, "up")),
    **dict.fromkeys(["ideographDigital", "taiwaneseDigital"], _digits("〇一二三四五六七八九")),
    **dict.fromkeys(["decimalFullWidth", "decimalFullWidth2"], _digits("０１２３４５６７８９")),
    **dict.fromkeys(["decimalEnclosedCircle", "decimalEnclosedCircleChinese"], _twenty_from("①")),
    "decimalEnclosedParen": _twenty_from("⑴"),
    "decimalEnclosedFullstop": _twenty_from("⒈"),
    "ideographTraditional": _series("甲乙丙丁戊己庚辛壬癸"),
    "ideographZodiac": _series("子丑寅卯辰巳午未申酉戌亥"),
    "ideographEnclosedCircle": _series("㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩"),
}


@dataclass(frozen=True)
class _Level:
    """`restarts_after` is how many of the levels above it make it start again."""

    start: int = 0
    format: str = "decimal"
    pattern: str = ""
    suffix: str = "\t"
    style: str = ""
    restarts_after: int = _LEVELS
    is_all_digits: bool = False


@dataclass(frozen=True)
class _List:
    """Lists of one `definition` count together. `restarts` gives the levels that start anew at their first use."""

    definition: str
    levels: dict[int, _Level]
    restarts: dict[int, int]


class Lists:
    """Counts a document's numbered paragraphs, as ECMA-376, 17.9 describes.

    Args:
        root: The part with the lists' definitions.
        styles: The document's styles, which may number their paragraphs.

    Example:
        >>> level = '<lvl ilvl="0"><start val="4"/><numFmt val="upperRoman"/><lvlText val="%1."/></lvl>'
        >>> part = f'<_><abstractNum abstractNumId="0">{level}</abstractNum>'
        >>> part += '<num numId="1"><abstractNumId val="0"/></num></_>'
        >>> lists = Lists(etree.fromstring(part), Styles(etree.Element("styles")))
        >>> [lists.next_number({"numId": "1"}).strip() for _ in range(2)]
        ['IV.', 'V.']
    """

    def __init__(self, root: etree._Element, styles: Styles) -> None:
        self._styles = styles
        self._counts = defaultdict[str, dict[int, int]](dict)
        self._lists: dict[str, _List] = {}
        definitions = {setting(one, name="abstractNumId"): one for one in root.iterchildren("{*}abstractNum")}
        self._levels = cache(lambda name: _levels(definitions[name]) if name in definitions else {})
        by_style = {setting(definition, "styleLink"): name for name, definition in definitions.items()}
        links = {name: setting(definition, "numStyleLink") for name, definition in definitions.items()}
        self._linked = {name: by_style.get(link, name) for name, link in links.items() if link}
        self._elements = {setting(element, name="numId"): element for element in root.iterchildren("{*}num")}

    def _list(self, id_: str) -> _List | None:
        """Read on first use, since a template defines far more lists than a document has."""
        if id_ not in self._lists and (element := self._elements.get(id_)) is not None:
            name = setting(element, "abstractNumId")
            name = self._linked.get(name, name)
            own = self._lists[id_] = _List(name, dict(self._levels(name)), {})
            for override in element.iterchildren("{*}lvlOverride"):
                own.levels.update(_levels(override))
                if start := setting(override, "startOverride"):
                    own.restarts[_number(setting(override, name="ilvl"))] = _number(start)
        return self._lists.get(id_)

    def next_number(self, paragraph: dict[str, str]) -> str:
        """What stands before the next paragraph, given its own `pStyle`, `numId` and `ilvl`. A bullet is no text."""
        settings = self._styles.settings(paragraph.get("pStyle")) | paragraph
        if not (list_ := self._list(settings.get("numId", ""))):
            return ""
        of_style = (depth for depth, level in list_.levels.items() if level.style == settings.get("numbered_style"))
        depth = _number(paragraph["ilvl"]) if "ilvl" in paragraph else next(of_style, _number(settings.get("ilvl", "")))
        if not (level := list_.levels.get(depth)):
            return ""
        counts = self._counts[list_.definition]
        counts[depth] = list_.restarts.pop(depth, counts.get(depth, level.start - 1) + 1)
        for deeper, other in list_.levels.items():
            if depth < min(deeper, other.restarts_after):
                counts.pop(deeper, None)
            elif deeper < depth:  # A level that was skipped counts as begun.
                counts.setdefault(deeper, other.start)

        def written(placeholder: re.Match[str]) -> str:
            shown = list_.levels.get(index := int(placeholder[1]) - 1, _Level())
            return _FORMATS.get("" if level.is_all_digits else shown.format, str)(counts.get(index, shown.start))

        label = "" if level.format == "bullet" else _PLACEHOLDER.sub(written, level.pattern)
        return label and label + level.suffix


def _levels(parent: etree._Element) -> dict[int, _Level]:
    return {
        depth: _Level(
            start=_number(setting(level, "start")),
            format=setting(level, "numFmt"),
            pattern=setting(level, "lvlText")[:_LONGEST_PATTERN],
            suffix=_SUFFIXES.get(setting(level, "suff"), "\t"),
            style=setting(level, "pStyle"),
            restarts_after=_number(setting(level, "lvlRestart") or str(_LEVELS)),
            is_all_digits=child(level, "isLgl") is not None and is_on(setting(level, "isLgl")),
        )
        for level in parent.iterchildren("{*}lvl")
        if (depth := _number(setting(level, name="ilvl"))) < _LEVELS
    }


def _number(written: str) -> int:
    return min(int(written[:9]), _HIGHEST_START) if written.isdecimal() else 0
