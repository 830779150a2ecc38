"""The patterns of a cell of labels: ids and citations, in Chinese or English, and what stands between them."""

import re

from subsumo.text.law_names import PROTOCOL
from subsumo.text.numerals import NUMERAL
from subsumo.text.tokenizer import HAN

_LINK = r"(?:[,;、|\n/\\+&。·]|以及|[和及与或]|\b(?i:and/or|and|or|(?:taken |read )?in conjunction with)\b)"
_RANGE = r"(?:[至到~]|\bto\b)"
RANGE_LINK = re.compile(_RANGE)
LINKS = re.compile(rf"(?:\s|{_RANGE}(?= ?[\d第一二三四五六七八九十])|{_LINK}|\.(?=\s|\Z))*+")
SEPARATORS = re.compile(r"[\s,;、|]*+")
_END = rf"(?= ?(?:{_LINK}|{_RANGE}|\.?\Z)| (?:\d|[{HAN}《]|(?i:art|p\d)))"

_PRC_LAW = (
    r"(?:《(?:[^《》]|《[^《》]{1,60}+》){1,120}+》|(?:最高|关于|全国)[^:;|\n]{2,120}?(?:解释|规定|意见|批复)"
    rf"|[{HAN}]{{1,30}}?(?:法典?|通则|总则|条例|解释|规定)(?<!关于刑法))(?:\([^()]{{1,12}}\))?"
)
_PART = rf"(?:{NUMERAL}|\({NUMERAL}\))"
PRC = re.compile(
    rf"(?:(?P<law>{_PRC_LAW}) ?(?P<colon>:)?)?(?P<ordinal>第 ?)?(?P<numeral>{NUMERAL})(?![0-9])(?: ?(?P<word>条))?"
    r"(?: ?之(?P<inserted>[一二三四五六七八九1-9]))?"
    rf"(?P<parts>(?:(?:(?<=[款项])[、,和及]| ?)第? ?{_PART}(?:[、,和及]第?{_PART}){{0,12}}? ?[款项目])*+)"
    rf"(?P<note>[之的]?规定| ?[(【][{HAN}][^()【】]{{1,40}}[)】]| ?[{HAN}]{{2,30}}?罪|(?<=条)(?:\(\w\))+)?"
    rf"(?:{_END}|(?<=[条款项])(?=[第《\d]))"
)

_POINTS = r"(?: ?\(\w{1,4}\))*+"
_PARAGRAPHS = (
    rf"{_POINTS}(?:,? ?(?:§§|paras\.?|paragraphs) ?\d\d?{_POINTS}(?:(?:,|,? and) [1-5]\b{_POINTS})*+"
    rf"|,? ?(?:§|para(?:graph|\.)?) ?\d\d?\b{_POINTS})?"
)
_WORD = r"(?:articles?|arts?\.?) ?"
ENGLISH = re.compile(
    rf"(?:(?P<before>{PROTOCOL})[ ,]+)?(?:ECHR )?(?P<word>{_WORD})?"
    r"(?P<numeral>\d{1,4}+(?:[a-z]\b| ?(?:bis|ter)\b)?)(?P<dashed>(?:[-.]\d{1,3}+)*+)"
    rf"(?P<parts>{_PARAGRAPHS})(?P<note> \([^()]{{5,80}}\))?",
    re.IGNORECASE,
)
OF_PROTOCOL = re.compile(
    rf",? (?:of |to )?(?:the )?(?:{PROTOCOL}|p(?P<short>\d\d?)\b(?!-))(?: to the Convention)?", re.I
)
OF_LAW = re.compile(
    r"(?i:,? (?:of )?(?:the )?(?:ECHR|(?:European )?Convention(?: on Human Rights)?(?! (?:on|for|against|relating))))"
    r"| of (?:the )?(?P<name>[A-Z][\w’'-]*+(?: (?:(?:of|on|for|against)(?: the)? )?(?!Art)[A-Z][\w’'-]*+){0,12}+)"
)
ENDS = re.compile(_END)
# As the Court's database writes it, and as lawyers abbreviate it.
PROTOCOL_ID = re.compile(rf"(?:p(?P<p>\d\d?)-(?P<a>\d\d?)(?:-\d)?|a(?P<a2>\d\d?) ?p(?P<p2>\d\d?)){_END}", re.I)

# A law's name may hold a separator, as 最高人民法院、最高人民检察院关于…的解释:1 does.
OTHER = re.compile(rf"[{HAN}][^:;|\n]{{0,200}}+:\d++(?:之.)?(?![-.\w])|[^,;、|\n\s](?:[^,;、|\n\s]|(?<!\d) | (?!\d))*+")
UNREAD_CITATION = re.compile(
    rf"{NUMERAL} ?[条款]|[第罪] ?\(?\d|(?i:\b{_WORD}\d|\bprotocol\b)|^\d+ (?:and|or) |^\d+[{HAN}?]"
)
