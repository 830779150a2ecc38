"""The rows that Subsumo reads and writes. `docs/formats.md` shows each as JSON."""

from dataclasses import asdict, dataclass, field
from typing import Any

from subsumo.errors import InputError

RowId = str | int


@dataclass(frozen=True, kw_only=True)
class Record:
    def to_dict(self) -> dict[str, Any]:
        """The record as a JSON object."""
        return asdict(self)


@dataclass(frozen=True, kw_only=True)
class Document(Record):
    """A text to analyse."""

    id: RowId
    text: str


@dataclass(frozen=True, kw_only=True)
class Case(Document):
    """The facts of a case and the articles that apply. Nobody checked whether those in `unknown` do."""

    articles: tuple[str, ...]
    unknown: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Article(Record):
    """An entry of a catalogue."""

    id: str
    title: str = ""
    text: str = ""

    @property
    def definition(self) -> str:
        return f"{self.title}\n{self.text}"


@dataclass(frozen=True, kw_only=True)
class Suggestion(Record):
    """A model's view of one article for one case."""

    id: str
    title: str
    probability: float
    chosen: bool


@dataclass(frozen=True, kw_only=True)
class Prediction:
    """Suggestions for one case, likeliest first. A text that the model cannot read has none, and a `refusal`."""

    articles: tuple[Suggestion, ...]
    warnings: tuple[str, ...] = ()
    refusal: InputError | None = field(default=None, compare=False)

    def to_dict(self, *, with_chosen: bool = False) -> dict[str, Any]:
        """The prediction as a JSON object, which has "warnings" only if there are any."""
        names = ("id", "title", "probability", "chosen") if with_chosen else ("id", "title", "probability")
        articles = [{name: getattr(article, name) for name in names} for article in self.articles]
        return {"articles": articles} | ({"warnings": list(self.warnings)} if self.warnings else {})


@dataclass(frozen=True, kw_only=True)
class Analysis(Document):
    """Everything that Subsumo says about one case."""

    articles: tuple[Suggestion, ...] = ()
    warnings: tuple[str, ...] = ()
    model: str = ""
    statute_version: str = ""
