"""Texts, labelled cases and the articles of a catalogue."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from subsumo.errors import InputError
from subsumo.messages import Message
from subsumo.records.base import Record, RowId


@dataclass(frozen=True, kw_only=True)
class Document(Record):
    """A text to analyse."""

    id: RowId
    text: str


Texts = Iterable[str | Document]


def texts_of(texts: Texts) -> Iterator[str]:
    if isinstance(texts, str):
        raise InputError(Message("texts_expected"))
    for text in texts:
        if not isinstance(text, str | Document):
            raise InputError(Message("text_expected", kind=type(text).__name__))
        yield text if isinstance(text, str) else text.text


@dataclass(frozen=True, kw_only=True)
class Case(Document):
    """The facts of a case and the articles that apply. Nobody checked whether those in `unknown` do."""

    articles: tuple[str, ...]
    unknown: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class DecidedCase(Case):
    """A case made from a judgment. Only Strasbourg's have `violated` and `not_violated`."""

    violated: tuple[str, ...] | None = None
    not_violated: tuple[str, ...] | None = None
    title: str = ""
    number: str = ""
    court: str = ""
    date: str = ""

    @classmethod
    def from_dict(cls, row: dict[str, Any]) -> Self:
        """The inverse of `to_dict`, also after JSON has made lists of its tuples."""
        values: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in row.items()}
        return cls(**values)

    def with_articles(self, wanted: Callable[[str], bool]) -> Self:
        """The case with only the `wanted` articles, in each of its lists."""
        lists = {name: value for name, value in vars(self).items() if isinstance(value, tuple)}
        kept: dict[str, Any] = {name: tuple(filter(wanted, articles)) for name, articles in lists.items()}
        return replace(self, **kept)

    def to_dict(self) -> dict[str, Any]:
        """The case as a JSON object, without the details that were not found."""
        found = {name: value for name, value in vars(self).items() if value not in ("", None)}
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
        for name in ("examples", "phrases"):
            texts = getattr(self, name)
            object.__setattr__(self, name, (texts,) if isinstance(texts, str) else tuple(texts))

    @property
    def definition(self) -> str:
        """All that is written about it, as one text."""
        return "\n".join([self.title, self.text, *filter(None, [self.summary]), *self.phrases, *self.examples])

    def to_dict(self) -> dict[str, Any]:
        """The entry as a JSON object, without a summary, examples or phrases that it lacks."""
        optional = "summary", "examples", "phrases"
        return {name: value for name, value in super().to_dict().items() if value or name not in optional}
