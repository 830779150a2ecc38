"""Chinese legal text in one spelling, without the spacing that means nothing."""

import re
from functools import cache, cached_property

import numpy as np

from subsumo.text.normalisation import normalised
from subsumo.text.numerals import NUMERAL, number

__all__ = ["NUMERAL", "Squeezed", "number", "squeeze"]

_SPACE = re.compile("[\\s\u200b-\u200d\ufeff*#]+")  # With Markdown's stars and hashes.
_USUAL_FORMS = tuple(zip("，（）：；", ",():;", strict=True))
_OTHER_FORMS = dict(zip("［］〔〕﹙﹚﹕﹔﹐﹑｡､<>＜＞﹤﹥‹›«»", "()()():;,、。、〈〉〈〉〈〉〈〉《》", strict=True))
_OTHER_FORM = re.compile(f"[{''.join(_OTHER_FORMS)}]")


class Squeezed:
    """A text with one spelling, one width of punctuation and no white space, so that patterns need allow for no other.

    Args:
        original: The text as it was given.

    Attributes:
        normalised: The original in simplified script and without look-alikes. It has the original's offsets.
        text: That, squeezed. `offset` and `span` lead from it back to the original.

    Example:
        >>> document = Squeezed("判 決 如 下：")
        >>> document.text, document.span(1, 3)
        ('判决如下:', (2, 5))
    """

    def __init__(self, original: str) -> None:
        self.original = original
        self.normalised = normalised(original)
        self.text = _squeezed(self.normalised)

    @cached_property
    def _offsets(self) -> np.ndarray:
        codes = np.frombuffer(self.original.encode("utf-32-le", "surrogatepass"), np.uint32)
        return np.flatnonzero(~_is_space().take(codes, mode="clip"))

    def offset(self, position: int) -> int:
        """Where the character at `position` stands in the original."""
        return int(self._offsets[position]) if position < len(self.text) else len(self.original)

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.offset(start), self.offset(end - 1) + 1


@cache
def _is_space() -> np.ndarray:
    """For each code point up to U+FFFF, beyond which there is no space."""
    table = np.zeros(0x10000, bool)
    every = np.arange(len(table), dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    table[list(map(ord, "".join(_SPACE.findall(every))))] = True
    return table


def squeeze(text: str) -> str:
    """`Squeezed(text).text`, where no offsets are needed."""
    return _squeezed(normalised(text))


def _squeezed(text: str) -> str:
    text = _SPACE.sub("", text)
    for form, plain in _USUAL_FORMS:  # On Chinese text, this is several times faster than `str.translate`.
        text = text.replace(form, plain)
    return _OTHER_FORM.sub(lambda form: _OTHER_FORMS[form[0]], text)
