"""Everything that Subsumo says about one case."""

from dataclasses import dataclass
from typing import Self

from subsumo.errors import InputError
from subsumo.messages import text_of
from subsumo.records.base import Passage, Record, RowId
from subsumo.records.documents import Article, Document
from subsumo.records.entities import Mention
from subsumo.records.judgments import Citation, Judgment
from subsumo.records.notices import Notice
from subsumo.records.predictions import Evidence
from subsumo.records.values import Value


@dataclass(frozen=True, kw_only=True)
class Charge(Record):
    """An official charge, and the paragraph that defines it. An article's charges share its probability."""

    name: str
    paragraph: int
    probability: float


@dataclass(frozen=True, kw_only=True)
class Count(Record):
    """A charge against one person, and its article."""

    name: str
    article: str
    probability: float


@dataclass(frozen=True, kw_only=True)
class Accused(Record):
    """A person whom the facts name as a defendant or a suspect, with the likeliest charges first."""

    name: str
    charges: tuple[Count, ...]


@dataclass(frozen=True, kw_only=True)
class Cause(Record):
    """An official cause of civil action."""

    name: str
    probability: float


@dataclass(frozen=True, kw_only=True)
class Finding(Record):
    """An article for a case, with its evidence, strongest first. `text` is its wording, where a statute was given.

    It is `core` if it is an offence or a substantive rule, and `habitual` if courts cite it whatever the facts.
    `summary` says in plain words what it provides, and `charges` has the likeliest first.
    """

    id: str
    title: str
    probability: float
    threshold: float
    evidence: tuple[Evidence, ...] = ()
    text: str = ""
    core: bool = True
    habitual: bool = False
    summary: str = ""
    charges: tuple[Charge, ...] = ()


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
    """A decided case like the one in hand. A detail that is not known is empty.

    Args:
        id: Its id in the index.
        score: How alike the two are, from 0 to 1.
        articles: Those that its court applied.
        shared: Those of them that are suggested for the case in hand.
        passage: Its sentence that matches best, with offsets into its own text.
        title: The name of the case.
        number: Its case or application number.
        court: The court's name.
        date: The day of the judgment.
        outcome: What the court decided, in one line.

    Example:
        >>> passage = Passage(start=0, end=4, text="窃取手机")
        >>> Precedent(id=1, score=0.8, articles=("264",), shared=(), passage=passage, outcome="拘役3个月").outcome
        '拘役3个月'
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
    outcome: str = ""


@dataclass(frozen=True, kw_only=True)
class Analysis(Document):
    """Everything that Subsumo says about one case. For a whole judgment, `articles` come from its facts alone.

    `notices` has each of the `warnings` and `notes` with its code. `models` are those that answered, of which `model`
    is the first. `case_type` is that model's, or "outside" for a text that no bundled model's law covers.
    """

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
    case_type: str = ""
    notices: tuple[Notice, ...] = ()
    values: tuple[Value, ...] = ()
    models: tuple[str, ...] = ()
    defendants: tuple[Accused, ...] = ()
    causes: tuple[Cause, ...] = ()

    @classmethod
    def refused(cls, document: Document, reason: InputError) -> Self:
        """The row that stands for a document which could not be analysed."""
        message = text_of(reason)
        return cls(id=document.id, text=document.text, warnings=(message,), notices=(Notice.of(message),))
