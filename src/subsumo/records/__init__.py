"""The rows that Subsumo reads and writes. `docs/formats.md` shows each as JSON."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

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


Texts = Iterable[str | Document]


def texts_of(texts: Texts) -> Iterator[str]:
    if isinstance(texts, str):
        raise InputError("Give a list of texts, not one string: [text].")
    for text in texts:
        if not isinstance(text, str | Document):
            raise InputError(f"A text must be a string or a Document, not {type(text).__name__}.")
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
    threshold: float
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
class Citation(Record):
    """A mention of an article. `law` is empty where the text does not say which law it means."""

    start: int
    end: int
    text: str
    law: str
    article: str


@dataclass(frozen=True, kw_only=True)
class Mention(Record):
    """An entity in a text. `labels` has its class at each level, or under "label" in a flat scheme."""

    start: int
    end: int
    text: str
    score: float = 1.0
    labels: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Annotated(Document):
    """A text and its entities, from a corpus or from a tagger.

    `tokens` are the spans of a corpus's own tokens, if it has any. A `distant` text was labelled by links or by
    matching titles, so it has entities that are not marked.
    """

    entities: tuple[Mention, ...] = ()
    tokens: tuple[tuple[int, int], ...] = field(default=(), compare=False, repr=False)
    distant: bool = False
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        row = {"id": self.id, "text": self.text, "entities": [dict(vars(entity)) for entity in self.entities]}
        return row | {name: value for name in ("distant", "warnings") if (value := getattr(self, name))}


@dataclass(frozen=True, kw_only=True)
class Judgment(Record):
    """What a whole judgment says. `articles` are those of this court's own ruling.

    `fact_spans` has each sentence of the facts: its start and end in the judgment, and its start in `facts`.
    `skip` is why it makes no training case, or empty. Only Strasbourg has `violated` and `not_violated`.
    """

    facts: str = ""
    fact_spans: tuple[tuple[int, int, int], ...] = field(default=(), repr=False)
    articles: tuple[str, ...] = ()
    violated: tuple[str, ...] | None = None
    not_violated: tuple[str, ...] | None = None
    title: str = ""
    number: str = ""
    court: str = ""
    date: str = ""
    skip: str = ""


@dataclass(frozen=True, kw_only=True)
class Passage(Record):
    """A stretch of a text."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, kw_only=True)
class Evidence(Passage):
    """A sentence, and its weight for an article, roughly in log-odds. `keywords` are its weightiest words."""

    weight: float
    keywords: tuple[Passage, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Finding(Record):
    """An article for a case, with its evidence, strongest first. `text` is its wording, where a statute was given."""

    id: str
    title: str
    probability: float
    threshold: float
    evidence: tuple[Evidence, ...] = ()
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Applied(Record):
    """An article that the court applied. `probability` is the model's, or None if its catalogue lacks it."""

    id: str
    title: str
    probability: float | None
    evidence: tuple[Evidence, ...] = ()
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Match(Article):
    """An article that the model never learned, whose wording fits the facts. They share `words`.

    `score` is its lead over the statute's other such articles, in standard deviations. It is no probability.
    """

    score: float
    words: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Precedent(Record):
    """A decided case like the one in hand. `shared` are those of its articles that are suggested for that one.

    `score` is from 0 to 1. `passage` is its sentence that matches best, with offsets into its own text.
    """

    id: RowId
    score: float
    articles: tuple[str, ...]
    shared: tuple[str, ...]
    passage: Passage
    title: str = ""
    number: str = ""
    court: str = ""
    date: str = ""


@dataclass(frozen=True, kw_only=True)
class Analysis(Document):
    """Everything that Subsumo says about one case. For a whole judgment, `articles` come from its facts alone."""

    articles: tuple[Finding, ...] = ()
    near_misses: tuple[Finding, ...] = ()
    untrained: tuple[Match, ...] = ()
    applied: tuple[Applied, ...] = ()
    judgment: Judgment | None = None
    entities: tuple[Mention, ...] = ()
    citations: tuple[Citation, ...] = ()
    similar: tuple[Precedent, ...] = ()
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    model: str = ""
    statute_version: str = ""
