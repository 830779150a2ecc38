"""Whole numbers as Chinese legal text writes them."""

import re
from functools import lru_cache

NUMERAL = r"(?:[零〇○一二三四五六七八九十百千两廿]{1,9}+|[0-9]{1,4}+)"

_SPOKEN = str.maketrans({"〇": "零", "○": "零", "两": "二", "廿": "二十"})
_TEN_ALONE = re.compile("(?<=[百零])十")


@lru_cache(4096)
def number(numeral: str) -> int | None:
    """107 for 一百零七, 一〇七 or 107. None if it is no number."""
    if numeral.isdigit():
        return int(numeral)
    import cn2an

    spoken = _TEN_ALONE.sub("一十", numeral.translate(_SPOKEN))
    try:
        return int(cn2an.cn2an("一" + spoken if spoken[0] in "百千" else spoken, "normal"))
    except (KeyError, ValueError):
        return None
