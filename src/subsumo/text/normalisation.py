"""One spelling for characters that a reader takes for the same: look-alikes, full-width forms, traditional script.

Each character becomes exactly one character, so an offset into the result is the same offset into the input.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opencc import OpenCC

# Text copied from a PDF may have radicals for characters. NFKC restores the Kangxi radicals, and not these.
_RADICALS = dict(
    zip(
        "⺁⺇⺐⺒⺓⺛⺜⺝⺞⺟⺠⺩⺫⺬⺯⺼⻁⻂⻄⻅⻆⻈⻉⻊⻋⻐⻑⻒⻓⻔⻗⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
        "厂几尢巳幺旡日月歹母民王目示糸肉虎衣西见角讠贝足车钅长长长门雨青韦页风飞食马骨鬼鱼鸟卤麦黄黾齐齐齿齿龙龙龟龟龟",
        strict=True,
    )
)
# Simplified text has a stray traditional character at most. In traditional text about a third differ.
_TRADITIONAL_SHARE = 0.04
FIRST_UNUSUAL = 0x2E80  # No character before this one is ever changed.


def normalised(text: str) -> str:
    """The text in simplified script, with plain letters and digits and no look-alikes. Punctuation stays as it is.

    Args:
        text: In any language.

    Returns:
        A text of the same length.

    Example:
        >>> normalised("被告⼈於２０２４年竊取現⾦，隨後逃離")
        '被告人于2024年窃取现金，随后逃离'
    """
    if text.isascii() or len(parts := _unusual().split(text)) == 1:
        return text
    unusual = parts[1::2]
    if sum(map(_is_traditional, unusual)) < _TRADITIONAL_SHARE * len(text):
        parts[1::2] = map(_simplified_alone, unusual)
        return "".join(parts)
    parts[1::2] = map(_plain, unusual)
    # Some characters, such as 後 and 著, are of both scripts, and only the words around them tell which.
    return re.sub("[\u3400-\u9fff]+", lambda run: _simplified(run[0]), "".join(parts))


@cache
def _unusual() -> re.Pattern[str]:
    """Radicals, full-width letters and digits, and Chinese characters outside GB 2312, the everyday simplified set."""
    everyday = "".join(
        bytes(byte for cell in range(0xA1, 0xFA if row == 0xD7 else 0xFF) for byte in (row, cell)).decode("gb2312")
        for row in range(0xB0, 0xF8)
    )
    return re.compile(f"([\u2e80-\u2fdf\u3400-\u9fff\uf900-\ufaff０-９Ａ-Ｚａ-ｚ])(?<![{everyday}])")


@cache
def _plain(character: str) -> str:
    if character in _RADICALS:
        return _RADICALS[character]
    plain = unicodedata.normalize("NFKC", character)
    # A Kangxi radical stands for a character of the simplified text around it: ⼾ is 户.
    return _simplified(plain).replace("戶", "户") if "\u2f00" <= character <= "\u2fdf" else plain


@cache
def _simplified_alone(character: str) -> str:
    return _unusual().sub(lambda found: _simplified(found[0]), _plain(character))


@cache
def _is_traditional(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff" and _simplified(character) != character


@lru_cache(8192)
def _simplified(characters: str) -> str:
    if characters.isascii():
        return characters
    converted: str = _converter().convert(characters)
    return converted if len(converted) == len(characters) else characters


@cache
def _converter() -> "OpenCC":
    from opencc import OpenCC

    return OpenCC("tw2s")
