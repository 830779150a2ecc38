"""Which law the words around a citation name: "of the Convention", "Protocol No. 4,", "of the Act"."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from subsumo.courts.echr.laws import CONVENTION, protocol_name
from subsumo.text.law_names import PROTOCOL, SPACE


def spaced(written: str) -> re.Pattern[str]:
    """In these patterns, a space stands for any run of white space or none."""
    return re.compile(written.replace(" ", f"{SPACE}*+"))


_OF = r" ,? (?:(?:of|OF|to|in|under) (?:the|THE|that|this|said|the said)? )?"
_OF_PROTOCOL = spaced(rf"{_OF}{PROTOCOL}(?! (?:to|of) the (?!(?:European )?Convention|ECHR)[A-Z])")
_OF_THE_PROTOCOL = spaced(r" of (?:the|that) Protocol(?! (?:to the (?!Convention)|No|\d|on|relating))")
_OF_CONVENTION = spaced(
    rf"{_OF}(?:ECHR|(?i:(?:European )?Convention (?:on|of|for the Protection of) Human Rights)|CONVENTION"
    r"|(?i:European Human Rights Convention)|(?:European )?[Cc]onvention"
    r"(?! (?:(?:on|for|of) (?:the )?[A-Z]|[Aa]gainst|[Rr]elating|concerning|between)))"
)
_NAME_WORD = r"(?:[A-Z][\w’'&-]{0,30}+|\d{4}\b)"
_KIND = r"(?i:code|act|law|constitution|statute|decree|ordinance|charter|covenant|treaty|regulations?|rules|directive)"
_OF_OTHER = re.compile(
    rf"{SPACE}*+(?:(?:of|OF){SPACE}++(?:(?:the|THE|that|this|its|a){SPACE}++)?(?:(?P<same>same|said|above-mentioned){SPACE}++)?"
    rf"(?:(?:former|new|old|then|revised|amended|relevant){SPACE}++)?"
    rf"(?P<name>(?:{_NAME_WORD}|(?:[a-z]{{3,12}}{SPACE})?{_KIND}\b)(?:{SPACE}{{1,9}}+"
    rf"(?:(?:(?:of|on|for|against|relating{SPACE}to)(?:{SPACE}the)?{SPACE}{{1,9}}+)?(?!Articles?\b|No\b){_NAME_WORD}|[Nn]o\.{SPACE}*+\d[\d/-]{{0,12}}+)){{0,10}}+)"
    r"|(?P<initials>(?!AND\b|OF\b|OR\b|IN\b|THE\b|TAKEN\b|READ\b)[A-Z][A-Za-z]?[A-Z]{1,4})\b)"
)
_THEREOF = spaced(r" thereof")
_NAMED_BEFORE = re.compile(
    rf"(?:{PROTOCOL}|(?P<convention>(?<!Hague )(?<!Geneva )(?<!Vienna )Convention|ECHR)"
    r"|(?P<name>(?:(?!The\b|Under\b|In\b)[A-Z][a-z]{1,20}+ ){0,3}"
    r"(?:Code|Act|Constitution|Covenant|Charter|Convention)\b(?: of(?: [A-Z][a-z]{1,20}+){1,3})?))"
    r"[\s,:(]{0,4}+(?:(?:provide[sd]|state[sd]|reads|as amended)[\s,]{1,3})?(?:in (?:its )?|at |whose )?\Z"
)

# As in: the Harbour Act 1999 (“the Act”), or the Code of Criminal Procedure (hereinafter “the CCP”).
_SHORT_NAME = re.compile(
    r"\((?:[^()“\"‘]{0,80}+[“\"‘](?:[Tt]he\s)?(?P<quoted>[A-Z\d][^()“”\"‘’]{1,40}+)[”\"’]"
    r"|here(?:in)?after,?(?:\sreferred\sto\sas)?\s(?:the\s)?(?P<bare>[A-Z\d][^()]{1,40}+))\)"
)
_TITLE = re.compile(
    r"\b(?:(?!The\b|Under\b|In\b|Articles?\b|Section\b)[A-Z][\w’'-]{1,20}+\s(?:and\s)?){0,6}"
    r"(?:Code|Act|Law|Constitution|Statute|Decree|Ordinance|Charter|Covenant|Treaty|Regulations?|Rules|Directive)\b"
    r"(?:\s(?:of|on)(?:\sthe)?(?:\s(?:and\s)?[A-Z][a-z]{1,20}+){1,6})?(?:\s(?:of\s)?\d{4}\b)?(?=(?:\sof\s\d\d?\s\w++\s\d{4})?\s?\Z)"
)
_ACT_OR_CODE = re.compile(
    r"\b[Tt]he\s(?P<title>(?=[A-Z])(?!(?:Act|Code)\b(?!\sof\s[A-Z]))(?:[A-Z][\w’'-]{1,20}+\s(?:and\s)?){0,6}?"
    r"(?P<kind>Act|Code)\b(?:\sof(?:\s[A-Z][a-z]{1,20}+){1,3})?)"
)
_DATED = re.compile(r"(?P<name>.+ (?:Act|Code|Ordinance|Regulations|Rules))(?: of)? \d{4}")
_YEAR_OF_A_LAW = re.compile(r"\b([A-Z][\w’'-]{1,20}+)\s(Act|Code|Ordinance|Regulations|Rules)\s(?:of\s)?(\d{4})\b")
_LONGEST_TITLE = 150


class LawNames:
    """The laws that one text names, and the short names that it gives them."""

    def __init__(self, text: str) -> None:
        self._text = text

    def after(self, position: int, last_other: str) -> tuple[str, int] | None:
        """The law named from `position` on, and where its name ends. "Thereof" and the like mean `last_other`."""
        text = self._text
        position += text.startswith(") of", position)
        if found := _OF_PROTOCOL.match(text, position):
            return protocol_name(found), found.end()
        if found := _OF_THE_PROTOCOL.match(text, position):
            return "Protocol No. 1", found.end()
        if found := _OF_CONVENTION.match(text, position):
            return CONVENTION, found.end()
        if found := _OF_OTHER.match(text, position):
            name = " ".join((found["name"] or found["initials"]).split())
            if not found["same"] and (defined := self._defined(name, position)):
                return defined, found.end()
            refers_back = found["same"] or (" " not in name and name.lower() in last_other.lower().split())
            return last_other if refers_back and last_other else self._only(name) or self._undated(name), found.end()
        if (found := _THEREOF.match(text, position)) and last_other:
            return (last_other, found.end()) if last_other in text[max(position - 200, 0) : position] else None
        return None

    def before(self, start: int, end: int) -> tuple[str, int] | None:
        """The law whose name leads up to `end`, and where that name starts."""
        if not (found := _NAMED_BEFORE.search(self._text, start, end)):
            return None
        if name := found["name"]:
            return self._defined(name, end) or name, found.start()
        return CONVENTION if found["convention"] else protocol_name(found), found.start()

    def _defined(self, short_name: str, position: int) -> str:
        """The law to which the text last gave this short name, or ""."""
        definitions = self._definitions.get(short_name, [])
        earlier = bisect_left(definitions, (position, ""))
        return self._undated(definitions[earlier - 1][1]) if earlier else ""

    def _undated(self, name: str) -> str:
        """A law's year is part of its name only where the text has that name with two years."""
        dated = _DATED.fullmatch(name)
        return dated["name"] if dated and len(self._years[tuple(dated["name"].split()[-2:])]) < 2 else name

    @cached_property
    def _definitions(self) -> dict[str, list[tuple[int, str]]]:
        definitions = defaultdict(list)
        for found in _SHORT_NAME.finditer(self._text):
            title = _TITLE.search(self._text, max(found.start() - _LONGEST_TITLE, 0), found.start())
            if title and " " in (name := " ".join(title[0].split())):
                definitions[" ".join((found["quoted"] or found["bare"]).split())].append((found.start(), name))
        return definitions

    def _only(self, kind: str) -> str:
        """The law that "the Act" or "the Code" must mean, because the text names no other of that kind, or ""."""
        titles = self._titles[kind] if kind in ("Act", "Code") else set()
        return next(iter(titles)) if len(titles) == 1 else ""

    @cached_property
    def _titles(self) -> dict[str, set[str]]:
        titles = defaultdict(set)
        for found in _ACT_OR_CODE.finditer(self._text):
            titles[found["kind"]].add(" ".join(found["title"].split()))
        return titles

    @cached_property
    def _years(self) -> dict[tuple[str, ...], set[str]]:
        years = defaultdict(set)
        for *last_words, year in _YEAR_OF_A_LAW.findall(self._text):
            years[tuple(last_words)].add(year)
        return years
