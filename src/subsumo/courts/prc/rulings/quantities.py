"""Sums of money and terms of punishment, in figures, Chinese numerals, financial numerals or a mixture."""

import re
from decimal import Decimal

from subsumo.courts.found import plain

_DIGITS = {
    character: value
    for value, spellings in enumerate(
        ["零〇○", "一壹", "二贰两貮弍", "三叁参", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖"]
    )
    for character in spellings
}
_UNITS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_GROUPS = {"万": 10**4, "萬": 10**4, "亿": 10**8}
_DIGIT, _UNIT = "".join(_DIGITS), "".join(_UNITS | _GROUPS)
_FIGURES = r"(?:\d{1,3}(?:,\d{3}(?!\d)){1,5}|\d{1,15})(?:[.．]\d{1,6})?"
_NUMBER = (
    rf"(?:(?<![\d.．]){_FIGURES}(?:[{_UNIT}]{{1,2}}零?(?:\d{{1,4}}(?:\.\d\d?)?|[{_DIGIT}])?){{0,4}}"
    rf"|(?<![{_DIGIT}{_UNIT}])[{_DIGIT}十拾][{_DIGIT}{_UNIT}]{{0,24}}+(?:点[{_DIGIT}]{{1,4}}万?)?)"
)
_CURRENCIES = {"美": "USD", "港": "HKD", "欧": "EUR", "日": "JPY", "澳门": "MOP", "新台": "TWD", "英镑": "GBP"}
_FOREIGN = "美元|美金|港币|港元|欧元|日元|澳门[元币]|新台币|英镑"
_SMALL = rf"(?:\d{{1,3}}|[{_DIGIT}十拾]{{1,4}})"
# The Criminal Law has no month of fixed length. This only turns "and fifteen days" into half of one.
_DAYS_A_MONTH = 30

NUMBER = re.compile(_NUMBER)
SUM = re.compile(
    rf"(?:(?P<before>{_FOREIGN})|人民币)?[¥￥]?(?P<yuan>{_NUMBER})"
    rf"(?: {{0,200}}+余?(?:(?P<after>{_FOREIGN})|[元圆])|(?<=万))"
    rf"(?:零?(?P<jiao>[\d{_DIGIT}])角)?(?:零?(?P<fen>[\d{_DIGIT}])分(?![别期配担摊割给三两]))?"
)
TERM = re.compile(
    rf"(?=[\d{_DIGIT}十拾半])(?:(?P<years>{_SMALL})个?年)?(?P<half>半年?(?!个月))?"
    rf"(?:[零又另,、]?(?P<months>{_SMALL})(?:个(?P<half_month>半)?月?|月))?(?:[零又]?(?P<days>{_SMALL})[日天](?!内))?"
    r"(?<=[年半个月日天])"
)

_PIECE = re.compile(r"[\d.]+|.")


def amount(written: re.Match[str]) -> float | None:
    """The value of a match of `SUM`, or None if its numerals make no number."""
    if (whole := value_of(written["yuan"])) is None:
        return None
    jiao, fen = (value_of(written[part] or "0") or Decimal() for part in ("jiao", "fen"))
    return plain(whole + jiao / 10 + fen / 100)


def currency(written: re.Match[str]) -> str:
    """The ISO code of a match of `SUM`."""
    name = written["before"] or written["after"] or ""
    return next((code for prefix, code in _CURRENCIES.items() if name.startswith(prefix)), "CNY")


def months(written: re.Match[str]) -> float | None:
    """The length of a match of `TERM`, or None if its numerals make no number."""
    years, whole, days = (value_of(written[part] or "0") for part in ("years", "months", "days"))
    if years is None or whole is None or days is None:
        return None
    halves = 6 * bool(written["half"]) + Decimal("0.5") * bool(written["half_month"])
    return plain(round(12 * years + whole + halves + days / _DAYS_A_MONTH, 2))


def value_of(numeral: str) -> Decimal | None:
    """35000 for 三万五千, 叁万伍仟, 三万五, 3.5万 or 35,000. None for such as 五五千 or 一千二千."""
    whole, point, fraction = numeral.replace(",", "").replace("．", ".").partition("点")
    if point:
        decimals = "".join(str(_DIGITS[digit]) for digit in fraction.rstrip("万"))
        units = value_of(whole)
        return units if units is None else (units + Decimal(f"0.{decimals}")) * _GROUPS.get(fraction[-1], 1)
    total = group = Decimal()
    digit: Decimal | None = None
    last_unit = 0
    for piece in _PIECE.findall(whole):
        if piece in _GROUPS:
            below, size = group + (digit or 0), _GROUPS[piece]
            total = (total + below) * size if total < size else total + below * size
            group, digit, last_unit = Decimal(), None, size
        elif piece in _UNITS:
            if group % (10 * _UNITS[piece]):
                return None
            group, digit, last_unit = group + (digit or 1) * _UNITS[piece], None, _UNITS[piece]
        elif digit:
            return None
        else:
            digit = Decimal(_DIGITS.get(piece, piece))
            last_unit = last_unit if digit else 0
    # In speech the last unit goes without saying: 三万五 is 三万五千.
    is_clipped = digit and digit < 10 and last_unit > 10
    return total + group + (digit or 0) * (last_unit // 10 if is_clipped else 1)
