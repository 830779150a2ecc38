"""Dates and sums as English writes them."""

import re
from collections.abc import Iterator
from decimal import Decimal

from subsumo.courts.echr.citations import MONTHS
from subsumo.courts.echr.rulings.currencies import CURRENCIES, OTHER_CODES
from subsumo.courts.found import plain
from subsumo.entities.values.figures import YEAR, dated
from subsumo.records import Value

MONTH = rf"(?:{MONTHS}|{MONTHS.upper()}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?)"
DAY = r"(?:st|nd|rd|th)?"
# This pattern and that of a sum open with a look-ahead, which quickly rules out most places.
DATE = re.compile(
    rf"(?=[\dA-S])(?:(?<![\d,.])(?P<day>[0-3]?\d){DAY}\s{{0,2}}(?:of\s)?)?(?P<month>{MONTH})"
    rf"(?:\s{{1,2}}(?P<later>[0-3]?\d){DAY}(?!\d))?,?\s{{0,2}}(?P<year>{YEAR})(?!\d)"
)
_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS.split("|"), 1)}

_NAMES = CURRENCIES | {"CNY": "(?:Chinese )?yuan|RMB", "HKD": r"Hong Kong dollars?|HK\$", "JPY": "(?:Japanese )?yen"}
_NAMES |= {"CAD": r"Canadian dollars?|C\$", "AUD": r"Australian dollars?|A\$", "INR": "(?:Indian )?rupees?|₹"}
_CODE = "|".join([*_NAMES, OTHER_CODES.replace("|ALL", "")])
_SCALES = {"thousand": 10**3, "k": 10**3, "million": 10**6, "m": 10**6, "billion": 10**9, "bn": 10**9}
_SUM = re.compile(
    r"(?=[\dA-Z£€$₹])(?![A-Z][a-z ])"
    rf"(?:(?<![A-Za-z])(?P<before>{_CODE}|RMB|RUR|BGL|PLZ|DM|FF|(?:IR|US|HK|[AC])?[£€$₹])\s?)?(?<![\d/.,])"
    r"(?P<whole>\d{1,3}(?:([, \xa0\u202f]|\.(?=\d{3}[.,]\d))\d{3}(?:\3\d{3}){0,4}(?!\d))"
    r"|\d{1,15})(?:[.,](?P<cents>\d{1,3}))?(?!\d)"
    r"(?:\s?(?P<scale>thousand|[mb]illion)\b|(?P<short>k|m|bn)\b)?"
    rf"(?(before)|\s?(?P<after>{_CODE}|(?i:{'|'.join(_NAMES.values())}))(?!\w)(?:\s\((?P<code>{_CODE})\))?)"
)
# Several countries have these units, so the word alone gives no currency unless the text has named one.
_SHARED_UNITS = re.compile("(?i:francs?|lir[aei]s?|marks?|crowns?|kron[oe]r|korun[ay]s?|lei)")


def dates(text: str) -> Iterator[Value]:
    for written in DATE.finditer(text):
        day = written["later"] or written["day"]
        yield from dated(
            written, int(written["year"]), _NUMBERS[written["month"][:3].lower()], int(day) if day else None
        )


def sums(text: str) -> Iterator[Value]:
    named: list[str] = []
    for written in _SUM.finditer(text):
        unit = written["code"] or written["before"] or written["after"]
        codes = [code for code, names in _NAMES.items() if unit == code or re.fullmatch(names, unit, re.IGNORECASE)]
        earlier = [code for code in named if code in codes]
        scale = _SCALES.get(written["scale"] or written["short"], 1)
        # 1.500 may be one and a half, or fifteen hundred.
        if (not earlier and _SHARED_UNITS.fullmatch(unit)) or (len(written["cents"] or "") > 2 and scale == 1):
            continue
        code = next(iter(earlier + codes), unit)
        named += [] if code in named else [code]
        amount = Decimal(f"{re.sub('[^0-9]', '', written['whole']) or 0}.{written['cents'] or 0}") * scale
        start, end = written.span()
        yield Value(start=start, end=end, text=written[0], kind="money", value=plain(amount), currency=code)
