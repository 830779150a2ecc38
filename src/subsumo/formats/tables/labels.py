"""Article ids, however a person or a spreadsheet wrote them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from numbers import Real

from subsumo.errors import InputError
from subsumo.messages import Message
from subsumo.text.tokenizer import HAN

# A Chinese law's title may hold a separator, as in 最高人民法院、最高人民检察院关于…的解释:1.
_PART = re.compile(rf"[{HAN}][^:;|\n]{{0,200}}+: ?\d++(?:之.)?|[^,;、|\n\s](?:[^,;、|\n\s]|(?<!\d)[ \t]|[ \t](?!\d))*+")
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")
_LIST_SYNTAX = re.compile(r"""[\[\]"]|(?<!\w)'|'(?!\w)""")
_COLON = re.compile(r" ?: ?")
_PROTOCOL = re.compile(r"p\d+-\d+")


def article_ids(value: object) -> tuple[str, ...]:
    """The distinct ids in a list, a number, or a string such as "25, 67", "25、67" or "['25', '67']"."""
    if value is None:
        return ()
    items = value if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else [value]
    texts = (_LIST_SYNTAX.sub(" ", _spelling(item)).strip() for item in items)
    parts = (part for text in texts for part in ([text] if _WHOLE_NUMBER.fullmatch(text) else _PART.findall(text)))
    return tuple(dict.fromkeys(filter(None, map(article_id, parts))))


def article_id(value: object) -> str:
    """One id in its normal form: 205.0 is "205", and "p1-1" is "P1-1"."""
    text = _COLON.sub(":", " ".join(_spelling(value).split()))
    if number := _WHOLE_NUMBER.fullmatch(text):
        return number[1]
    return text.upper() if _PROTOCOL.fullmatch(text) else text


def _spelling(value: object) -> str:
    if isinstance(value, Mapping) and isinstance(value.get("id"), str | Real):
        value = value["id"]  # A prediction, corrected and given back as a case.
    if isinstance(value, bool) or not isinstance(value, str | Real) or value != value:
        raise InputError(Message("not_an_article_id", value=repr(value)[:60]))
    return unicodedata.normalize("NFKC", str(value))
