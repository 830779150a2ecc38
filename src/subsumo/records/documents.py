"""Texts, labelled cases and the articles of a catalogue."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, ClassVar, Self

from subsumo.errors import InputError
from subsumo.messages import Message
from subsumo.records.base import Record, RowId, with_tuples

# A string with any of these is a list or a citation that someone typed, and not one id.
_TYPED = re.compile(r"[,，;；、|/\[条條]|\d\s|^\s*art\w*\.?\s*\d", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Document(Record):
    """A text to analyse.

    Args:
        id: Its name in results and messages.
        text: The text itself. `read_documents` makes documents from files.

    Example:
        >>> Document(id="a", text="The applicant was detained.").to_dict()
        {'id': 'a', 'text': 'The applicant was detained.'}
    """

    id: RowId
    text: str

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise _not_a_text(self.text, "string_expected")


Texts = Iterable[str | Document]


def checked_texts(texts: Texts) -> Texts:
    """`texts`, unless it is one of the things that can be looped over and would not give its texts."""
    given: object = texts
    if isinstance(given, str):
        raise InputError(Message("texts_expected"))
    if hasattr(given, "columns"):  # A table of pandas, Polars or Arrow.
        raise InputError(Message("table_for_texts"))
    if isinstance(given, Mapping):
        raise InputError(Message("mapping_for_texts"))
    if isinstance(given, bytes) or not (isinstance(given, Iterable) or hasattr(given, "__getitem__")):
        raise _not_a_text(given, "list_of_texts_expected")
    return texts


def texts_of(texts: Texts) -> Iterator[str]:
    """The strings of texts or documents, as they are needed.

    Args:
        texts: Strings or `Document` records, in any sequence.

    Example:
        >>> list(texts_of(["One.", Document(id=2, text="Two.")]))
        ['One.', 'Two.']
    """
    return map(_text_of, checked_texts(texts))


def _text_of(text: object) -> str:
    if not isinstance(text, str | Document):
        raise _not_a_text(text, "text_expected")
    return text if isinstance(text, str) else text.text


def _not_a_text(value: object, code: str) -> InputError:
    if isinstance(value, os.PathLike):
        return InputError(Message("path_for_text", path=value))
    return InputError(Message(code, kind=type(value).__name__))


@dataclass(frozen=True, kw_only=True)
class Case(Document):
    """The facts of a case and the articles that apply.

    Args:
        id: Its name in results and messages.
        text: The facts.
        articles: The ids of the articles that apply. A number stands for its id, and one id for a list of one.
        unknown: Articles of which nobody checked whether they apply.
        date: When it was decided, such as "2021-06-01" or "2021". Training then follows the latest cases.

    Example:
        >>> Case(id="a", text="被告人窃取手机一部，后投案。", articles=[264, "67"]).articles
        ('264', '67')
    """

    articles: tuple[str, ...]
    unknown: tuple[str, ...] = ()
    date: str = field(default="", compare=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("articles", "unknown"):
            object.__setattr__(self, name, _ids(getattr(self, name)))
        object.__setattr__(self, "date", str(self.date or ""))

    def to_dict(self) -> dict[str, Any]:
        """The case as a JSON object, without a date that it lacks.

        Example:
            >>> list(Case(id="a", text="He was beaten.", articles=("3",)).to_dict())
            ['id', 'text', 'articles', 'unknown']
        """
        return {name: value for name, value in super().to_dict().items() if value or name != "date"}


def _ids(given: object) -> tuple[str, ...]:
    if isinstance(given, str) and _TYPED.search(given):
        raise InputError(Message("ids_expected", value=repr(given)[:60]))
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        return () if given == "" else (_id(given),)
    ids = tuple(map(_id, given))
    return tuple(sorted(ids)) if isinstance(given, Set) else ids


def _id(given: object) -> str:
    if isinstance(given, str):
        return str(given)  # NumPy has strings of its own.
    if isinstance(given, Real) and not isinstance(given, bool) and float(given).is_integer():
        return str(int(float(given)))
    raise InputError(Message("not_an_article_id", value=repr(given)[:60]))


@dataclass(frozen=True, kw_only=True)
class DecidedCase(Case):
    """A `Case` made from a judgment. A detail that was not found is empty.

    Args:
        violated: The articles that Strasbourg found violated. It is None for any other court.
        not_violated: Those that it found not violated.
        title: The name of the case.
        number: Its case or application number.
        court: The court's name.
        date: The day of the judgment.
        outcome: What the court decided, in one line.

    Example:
        >>> DecidedCase(id="a", text="被告人窃取手机一部。", articles=("264",), date="2021-06-01").to_dict()
        {'id': 'a', 'text': '被告人窃取手机一部。', 'articles': ('264',), 'date': '2021-06-01'}
    """

    # The order of its fields in rows and spreadsheets.
    COLUMNS: ClassVar[tuple[str, ...]] = (
        *("id", "text", "articles", "unknown", "violated", "not_violated"),
        *("title", "number", "court", "date", "outcome"),
    )

    violated: tuple[str, ...] | None = None
    not_violated: tuple[str, ...] | None = None
    title: str = ""
    number: str = ""
    court: str = ""
    date: str = ""
    outcome: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("violated", "not_violated"):
            if (given := getattr(self, name)) is not None:
                object.__setattr__(self, name, _ids(given))

    @classmethod
    def from_dict(cls, row: dict[str, Any]) -> Self:
        """The inverse of `to_dict`, also after JSON has made lists of its tuples.

        Args:
            row: A case as a JSON object.

        Example:
            >>> DecidedCase.from_dict({"id": "a", "text": "He was beaten.", "articles": ["3"]}).articles
            ('3',)
        """
        return cls(**with_tuples(row))

    def with_articles(self, wanted: Callable[[str], bool]) -> Self:
        """The case with only the `wanted` articles, in each of its lists.

        Args:
            wanted: Says of an article's id whether it stays.

        Example:
            >>> case = DecidedCase(id="a", text="His land was taken.", articles=("6", "P1-1"))
            >>> case.with_articles(str.isdigit).articles
            ('6',)
        """
        lists = {name: value for name, value in vars(self).items() if isinstance(value, tuple)}
        kept: dict[str, Any] = {name: tuple(filter(wanted, articles)) for name, articles in lists.items()}
        return replace(self, **kept)

    def to_dict(self) -> dict[str, Any]:
        """The case as a JSON object, without the details that were not found.

        Example:
            >>> list(DecidedCase(id="a", text="He was beaten.", articles=("3",)).to_dict())
            ['id', 'text', 'articles']
        """
        ordered = dict.fromkeys(self.COLUMNS) | vars(self)  # A subclass's own fields come last.
        found = {name: value for name, value in ordered.items() if value not in ("", None)}
        return {name: value for name, value in found.items() if value or name != "unknown"}


@dataclass(frozen=True, kw_only=True)
class Article(Record):
    """An entry of a catalogue. With `examples` or `phrases`, a model learns an article that has no cases.

    Args:
        id: Such as "264", "民法典:675" or "P1-1".
        title: Its heading.
        text: Its wording.
        summary: What it says, in plain words. A model keeps this, and shows it beside the article.
        examples: Short invented matters to which it applies.
        phrases: Words that are typical of such matters.

    Example:
        >>> Article(id="264", title="盗窃罪", phrases=("扒窃", "顺手牵羊")).to_dict()
        {'id': '264', 'title': '盗窃罪', 'text': '', 'phrases': ('扒窃', '顺手牵羊')}
    """

    id: str
    title: str = ""
    text: str = ""
    summary: str = ""
    examples: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", _id(self.id))
        for name in ("examples", "phrases"):
            texts = getattr(self, name)
            object.__setattr__(self, name, (texts,) if isinstance(texts, str) else tuple(texts))

    @property
    def definition(self) -> str:
        """All that is written about it, as one text."""
        return "\n".join([self.title, self.text, *filter(None, [self.summary]), *self.phrases, *self.examples])

    def to_dict(self) -> dict[str, Any]:
        """The entry as a JSON object, without a summary, examples or phrases that it lacks.

        Example:
            >>> Article(id="264", title="盗窃罪").to_dict()
            {'id': '264', 'title': '盗窃罪', 'text': ''}
        """
        optional = "summary", "examples", "phrases"
        return {name: value for name, value in super().to_dict().items() if value or name not in optional}
