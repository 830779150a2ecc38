"""The time of a case: from its date as a user gives it, and from the years that its facts mention."""

import re
import unicodedata

from subsumo.text.numerals import NUMERAL, number

# Each starts with a literal, which is far faster to search for than a lookbehind. A year is no part of a longer number,
# of a sum in yuan, or of a file number such as 2012/07.
_CENTURIES = [
    re.compile(rf"{century}(?<![\d/.,]{century}){decades}\d(?![\d/元]|[.,]\d)")
    for century, decades in (("20", "[0-4]"), ("19", "[5-9]"))
]
_YEAR = r"(?:1[89]|20)\d\d"
_YEAR_FIRST = re.compile(rf"({_YEAR})(?:[-/.](\d\d?)\b|(\d\d)\d\d\b)|({NUMERAL}) *年 *(?:({NUMERAL}) *月)?")
_ANY_YEAR = re.compile(rf"(?<!\d){_YEAR}(?!\d)")


def latest_year(text: str) -> int:
    """The latest year that the text mentions in figures, or 0."""
    return next((int(max(years)) for pattern in _CENTURIES if (years := pattern.findall(text))), 0)


def in_years(date: str) -> float | None:
    """2021.5 for any day of July 2021. None if it has no year.

    Only a month that follows its year counts, since 06/07/2021 is of June or of July. Without one it is the mid-year.
    """
    date = unicodedata.normalize("NFKC", date).strip()
    if found := _YEAR_FIRST.match(date):
        year, month = number(found[1] or found[4]), number(found[2] or found[3] or found[5] or "7")
        if year and month and year >= 1800 and month <= 12:
            return year + (month - 1) / 12
    return int(found[0]) + 0.5 if (found := _ANY_YEAR.search(date)) else None
