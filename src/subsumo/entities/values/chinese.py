"""Dates and sums as Chinese writes them."""

import re
from collections.abc import Iterator

from subsumo.courts.found import plain
from subsumo.courts.prc.rulings import quantities
from subsumo.entities.values.figures import YEAR, dated
from subsumo.records import Value

_ZEROS = "〇○零OoОΟ0"
_DIGITS = str.maketrans(_ZEROS + "一二三四五六七八九", "0" * len(_ZEROS) + "123456789")
_SMALL = r"(?:\d\d?|[一二三]?十[一二三四五六七八九]?|[一二三四五六七八九元])"
DATE = re.compile(
    rf"(?:(?:(?<!\d)(?P<year>{YEAR}|[一二][{_ZEROS}一二三四五六七八九]{{3}})|(?P<same_year>[同当次]))\s?年\s?"
    rf"(?P<month>{_SMALL})"
    rf"|(?P<same_month>[同当]))\s?月(?:\s?(?P<day>{_SMALL})\s?[日号](?![楼院房线]))?"
)
_WITHOUT_A_UNIT = re.compile(
    r"(?:人民币|[¥￥]|RMB|CNY)\s?(\d[\d,]{0,18}(?:\.\d\d?)?)(?![\d,.]*\s?[余多]?[万亿千百元圆])"
)
_COLLOQUIAL = re.compile(rf"({quantities.NUMBER.pattern})块(?:钱|(?=[，。；,的给就]))")
# 三万 without 元 is a sum only after such a word, and if it counts nothing else.
_OF_MONEY = re.compile(r"(?:[款金费资价额息钱利]|[借欠还付赔骗转给花收罚偿]了?[我他她]?)[为是共计约了]{0,2}\Z")
_COUNTED = re.compile("[余多]?[人次件股吨斤克米平立公亩只条个张支台份粒棵头册字步分一]")
_A_PLACE = re.compile("[里桥区化村镇路街宫]")


def dates(text: str) -> Iterator[Value]:
    """同年 and 同月 take their year and month from the date before them."""
    year = month = 0
    for written in DATE.finditer(text):
        if written["year"]:
            year = int(written["year"].translate(_DIGITS))
        year += bool(year) and written["same_year"] == "次"
        month = _small(written["month"]) if written["month"] else month
        if year and (written["day"] or written["month"]):
            yield from dated(written, year, month, _small(written["day"]) if written["day"] else None)


def _small(numeral: str) -> int:
    return int(quantities.value_of(numeral.replace("元", "一")) or 0)


def sums(text: str) -> Iterator[Value]:
    for written in quantities.SUM.finditer(text):
        if _is_money(written) and (amount := quantities.amount(written)) is not None:
            yield _money(written, amount, quantities.currency(written))
    for pattern in _WITHOUT_A_UNIT, _COLLOQUIAL:
        for written in pattern.finditer(text):
            if (whole := quantities.value_of(written[1].rstrip(","))) is not None:
                yield _money(written, plain(whole), "CNY")


def _is_money(written: re.Match[str]) -> bool:
    text, (start, end) = written.string, written.span()
    if written[0].endswith("万"):
        has_a_sign = start < written.start("yuan") or _OF_MONEY.search(text, max(start - 5, 0), start)
        return bool(has_a_sign) and not _COUNTED.match(text, end)
    return len(written[0]) > 2 or written[0][0].isdigit() or not _A_PLACE.match(text, end)


def _money(written: re.Match[str], amount: float, currency: str) -> Value:
    start, end = written.span()
    return Value(start=start, end=end, text=written[0], kind="money", value=amount, currency=currency)
