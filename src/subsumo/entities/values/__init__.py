"""Dates and sums of money in Chinese and English, each with its normal form."""

import re
from dataclasses import replace

from subsumo.entities.people.person import take
from subsumo.entities.values.figures import dates_in_figures
from subsumo.records import Value
from subsumo.text.normalisation import normalised

_CHINESE = re.compile("[年元圆万币镑金¥￥]")
_ENGLISH = re.compile("[A-Za-z]{3}|[£€$]")


def find_values(text: str) -> list[Value]:
    """Find the dates and the sums of money in a text.

    A date that does not exist, or that could be read in two ways, is left out.

    Args:
        text: In Chinese of either script, in English, or in both.

    Returns:
        The values in order. None overlaps another.

    Example:
        >>> [(value.text, value.value) for value in find_values("二〇二四年三月五日借款3.5万元")]
        [('二〇二四年三月五日', '2024-03-05'), ('3.5万元', 35000)]
    """
    plain = normalised(text)
    found = list(dates_in_figures(plain))
    # Each language's patterns are compiled only when a text needs them, which keeps start-up short.
    if _CHINESE.search(plain):
        from subsumo.entities.values import chinese

        found += [*chinese.dates(plain), *chinese.sums(plain)]
    if _ENGLISH.search(plain):
        from subsumo.entities.values import english

        found += [*english.dates(plain), *english.sums(plain)]
    taken = bytearray(len(text))
    kept = sorted((value for value in found if take(taken, value.start, value.end)), key=lambda value: value.start)
    return [replace(value, text=text[value.start : value.end]) for value in kept]
