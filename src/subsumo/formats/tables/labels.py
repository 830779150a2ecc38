"""Article ids, however a program, a person or a spreadsheet wrote them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Real

from subsumo.errors import InputError
from subsumo.messages import Message
from subsumo.text.language import language_of

_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")
_ZERO_DECIMAL = re.compile(r"(?<=\d)\.0(?=[\s,;、]|\Z)")
_TUPLE = re.compile(r"\(([^()]*+|'.*',?)\)")
_LIST_SYNTAX = re.compile(r"""[\[\]{}"“”‘]|(?<!\w)['’]|['’](?!\w)""")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
_COLON = re.compile(r" ?: ?")
_NONE = re.compile(r"[-–—/]+|无|没有|none", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"#[A-Z/0_]{3,12}[!?]?|=.*|n/a|<?na>?|nan|null|\?+|tbd|ditto|同上|待[定核查]|未知|不详", re.IGNORECASE
)
# Excel takes "6-1" and "6/13" for days, and stores or saves them so.
_DATE = re.compile(
    r"(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?/\d\d?/(?:19|20)\d\d)(?: [\d:]+)?|(?:\d{4}年)?\d\d?月\d\d?日"
    r"|(?:\d\d?-)?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:-\d\d|(?<=-...))"
)

# The articles that amendments inserted into the Criminal Law, up to its text of 2023, and how many after each.
_INSERTED = {
    **dict.fromkeys([17, 37, 134, 135, 139, 142, 169, 175, 177, 185, 205, 210, 219, 224, 234, 236, 244, 253, 260], 1),
    **dict.fromkeys([276, 284, 286, 293, 299, 307, 308, 334, 336, 342, 344, 355, 388, 390, 399, 408], 1),
    **dict.fromkeys([133, 162, 262, 280, 287, 291], 2),
    120: 6,
}
_DASHED = re.compile(r"(\d{1,3})[-_–—]([1-6])")
_WITH_BRACKETS = re.compile(r"(\d{1,4}(?:之.)?)(?: ?\(\w{1,2}\))+")
# No PRC law has ten thousand articles, or a dot or a dash in an article's number.
_NO_PRC_ARTICLE = re.compile(r"(?:.*:)?(?:\d{5,}|\d+[-_–—.]\d[-\d.]*)")


def article_ids(value: object, *, text: str = "") -> tuple[str, ...]:
    """The distinct ids in a list, a number, or a string of ids or citations.

    Args:
        value: Such as [25, 67], "25、67", "刑法第264条/67" or "Articles 6 and 13".
        text: The case that they label. If it is in Chinese, a number that no PRC article could have is refused.

    Returns:
        The ids, in order. One that is not written as a citation stays as it is, since a user's law may have any.

    Example:
        >>> article_ids("第六十七条第三款、民法典第675条"), article_ids("6 and Article 1 of Protocol No. 1")
        (('67', '民法典:675'), ('6', 'P1-1'))
    """
    if value is None:
        return ()
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        ids = [id_ for item in value for id_ in _ids(_spelling(item), is_listed=True)]
    elif (written := _spelling(value)).startswith(("[", "('")):
        ids = _ids(written, is_listed=True)
    else:
        ids = [_as_prc_article(id_, text) for id_ in _ids(written, is_listed=False)]
    return tuple(dict.fromkeys(ids))


def article_id(value: object) -> str:
    """One id in its normal form: 205.0 and 第二百零五条 are "205", and "p1-1" is "P1-1"."""
    written = _spelling(value)
    with suppress(InputError):
        if len(ids := _ids(written, is_listed=True)) == 1:
            return ids[0]
    return " ".join(written.split())


def _ids(written: str, *, is_listed: bool) -> list[str]:
    if in_brackets := _TUPLE.fullmatch(written):
        written = in_brackets[1]
    written = _ZERO_DECIMAL.sub("", _LIST_SYNTAX.sub(" ", written)).strip()
    if number := _WHOLE_NUMBER.fullmatch(written):
        return [number[1]]
    if _DATE.fullmatch(written):
        raise InputError(Message("label_is_a_date", value=written))
    if _PLACEHOLDER.fullmatch(written):
        raise InputError(Message("not_an_article_id", value=repr(written)[:60]))
    if is_listed and re.fullmatch(r"\d+/\d+", written):  # A program wrote the list, so this is one id, as 2016/679 is.
        return [written]
    from subsumo.formats.tables.typed_labels import typed_ids  # Its patterns are slow to compile.

    return [] if _NONE.fullmatch(written) else typed_ids(written)


def _as_prc_article(id_: str, text: str) -> str:
    """133-1 and 67(3) are ids as they stand in some laws. Beside a Chinese text, they are 133之一 and 67."""
    bracketed = _WITH_BRACKETS.fullmatch(id_)
    if not (bracketed or _NO_PRC_ARTICLE.fullmatch(id_)) or (text and language_of(text) != "zh"):
        return id_
    if (dashed := _DASHED.fullmatch(id_)) and int(dashed[2]) <= _INSERTED.get(int(dashed[1]), 0):
        return f"{dashed[1]}之{'一二三四五六'[int(dashed[2]) - 1]}"
    if not text:
        return id_
    if bracketed:
        return bracketed[1]
    raise InputError(Message("label_ambiguous", value=id_[:60]))


def _spelling(value: object) -> str:
    if isinstance(value, Mapping) and isinstance(value.get("id"), str | Real):
        value = value["id"]  # A prediction, corrected and given back as a case.
    if isinstance(value, bool) or not isinstance(value, str | Real) or value != value:
        raise InputError(Message("not_an_article_id", value=repr(value)[:60]))
    written = unicodedata.normalize("NFKC", _INVISIBLE.sub("", str(value)))
    return _COLON.sub(":", re.sub(r"[^\S\n]+", " ", written)).strip()
