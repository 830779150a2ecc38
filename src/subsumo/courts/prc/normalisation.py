"""How Chinese legal text is written: its numerals, and the spacing that means nothing."""

import re
from functools import cached_property, lru_cache

import numpy as np

NUMERAL = r"(?:[零〇○一二三四五六七八九十百千两廿]{1,9}+|[0-9]{1,4}+)"

_SPACE = re.compile("[\\s\u200b-\u200d\ufeff*#]+")  # With Markdown's stars and hashes.
_ONE_WIDTH = str.maketrans(
    "０１２３４５６７８９（）［］〔〕：；，﹑<>＜＞﹤﹥‹›«»", "0123456789()()():;,、〈〉〈〉〈〉〈〉《》"
)
_SPOKEN = str.maketrans({"〇": "零", "○": "零", "两": "二", "廿": "二十"})
_TEN_ALONE = re.compile("(?<=[百零])十")


class Squeezed:
    """A text without white space and with one width of punctuation, so that patterns need allow for neither."""

    def __init__(self, original: str) -> None:
        self.original = original
        self.text = squeeze(original)

    @cached_property
    def _offsets(self) -> np.ndarray:
        codes = np.frombuffer(self.original.encode("utf-32-le", "surrogatepass"), np.uint32)
        return np.flatnonzero(~np.isin(codes, list(map(ord, set("".join(_SPACE.findall(self.original)))))))

    def offset(self, position: int) -> int:
        """Where the character at `position` stands in the original."""
        return int(self._offsets[position]) if position < len(self.text) else len(self.original)

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.offset(start), self.offset(end - 1) + 1


def squeeze(text: str) -> str:
    return _SPACE.sub("", text).translate(_ONE_WIDTH)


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
