"""Article ids, however a person or a spreadsheet wrote them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from numbers import Real

from subsumo.errors import InputError

_SEPARATOR = re.compile(r"[,;、|\n]|(?<=\d)\s+(?=\d)")
_WHOLE_NUMBER = re.compile(r"(\d+)\.0+")
_COLON = re.compile(r" ?: ?")
_PROTOCOL = re.compile(r"p\d+-\d+")


def article_ids(value: object) -> tuple[str, ...]:
    """The distinct ids in a list, a number, or a string such as "25, 67", "25、67" or "['25', '67']"."""
    if value is None:
        return ()
    items = value if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else [value]
    parts = (part for item in items for part in _SEPARATOR.split(_spelling(item)))
    return tuple(dict.fromkeys(filter(None, map(article_id, parts))))


def article_id(value: object) -> str:
    """One id in its normal form: 205.0 is "205", and "p1-1" is "P1-1"."""
    text = _COLON.sub(":", " ".join(_spelling(value).split()).strip("[]'\" "))
    if number := _WHOLE_NUMBER.fullmatch(text):
        return number[1]
    return text.upper() if _PROTOCOL.fullmatch(text) else text


def _spelling(value: object) -> str:
    if isinstance(value, Mapping) and isinstance(value.get("id"), str | Real):
        value = value["id"]  # A prediction, corrected and given back as a case.
    if isinstance(value, bool) or not isinstance(value, str | Real) or value != value:
        raise InputError(f'{value!r:.60} is not an article id. Write ids as in ["67", "133之一"].')
    return unicodedata.normalize("NFKC", str(value))
