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
    """An official charge under an article of the Criminal Law.

    Attributes:
        name: Its official name.
        paragraph: The article's paragraph that defines it.
        probability: Its part of the article's probability.

    Example:
        >>> Charge(name="盗窃罪", paragraph=1, probability=0.9).to_dict()["name"]
        '盗窃罪'
    """

    name: str
    paragraph: int
    probability: float


@dataclass(frozen=True, kw_only=True)
class Count(Record):
    """A charge against one person.

    Attributes:
        name: The charge's official name.
        article: The id of the article that defines it.
        probability: How likely it is for this person.

    Example:
        >>> Count(name="盗窃罪", article="264", probability=0.9).article
        '264'
    """

    name: str
    article: str
    probability: float


@dataclass(frozen=True, kw_only=True)
class Accused(Record):
    """A person whom the facts name as a defendant or a suspect.

    Attributes:
        name: As the text writes it, without the role.
        charges: That person's own charges, likeliest first.

    Example:
        >>> theft = Count(name="盗窃罪", article="264", probability=0.9)
        >>> Accused(name="甲某", charges=(theft,)).charges[0].name
        '盗窃罪'
    """

    name: str
    charges: tuple[Count, ...]


@dataclass(frozen=True, kw_only=True)
class Cause(Record):
    """An official cause of civil action.

    Attributes:
        name: Its official name.
        probability: How likely it is to be the case's cause.

    Example:
        >>> Cause(name="民间借贷纠纷", probability=0.9).name
        '民间借贷纠纷'
    """

    name: str
    probability: float


@dataclass(frozen=True, kw_only=True)
class Finding(Record):
    """An article for a case, with its evidence.

    Attributes:
        id: The article's id.
        title: Its heading.
        probability: How likely a court is to apply it.
        threshold: The probability past which the model chooses it.
        evidence: The sentences that weigh most in its score, strongest first.
        text: Its wording, where a statute was given.
        core: Whether it is an offence or a substantive rule.
        habitual: Whether courts cite it whatever the facts.
        summary: What it provides, in plain words.
        charges: Its official charges, likeliest first.

    Example:
        >>> finding = subsumo.analyze("Police officers beat and tortured the applicant in his cell.").articles[0]
        >>> finding.id, finding.title, finding.core
        ('3', 'Prohibition of torture', True)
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
    """An article that the court applied, in the analysis of a whole judgment.

    Attributes:
        id: The article's id.
        title: Its heading.
        probability: The model's, from the facts alone. It is None if the model's catalogue lacks the article.
        evidence: The sentences that weigh most in its score, strongest first.
        text: Its wording, where a statute was given.

    Example:
        >>> Applied(id="P16-1", title="", probability=None).to_dict()
        {'id': 'P16-1', 'title': '', 'probability': None, 'evidence': (), 'text': ''}
    """

    id: str
    title: str
    probability: float | None
    evidence: tuple[Evidence, ...] = ()
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Match(Article):
    """An article that the model never learned, whose wording fits the facts.

    Attributes:
        score: Its margin over the statute's other such articles, in standard deviations. It is no probability.
        words: Those that it shares with the facts.

    Example:
        >>> statute = [subsumo.Article(id="901", text="The guards shall not enter a cell.")]
        >>> facts = "The guards beat the applicant in his cell, and he was injured."
        >>> [match] = subsumo.analyze(facts, "echr", statute=statute).untrained
        >>> match.id, "guards" in match.words
        ('901', True)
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
    """Everything that Subsumo says about one case.

    Attributes:
        articles: The suggested articles. For a whole judgment, they come from its facts alone.
        near_misses: The likeliest articles that were not chosen.
        untrained: The nearest articles of a given statute that the model never learned.
        applied: For a whole judgment, the articles that its court applied.
        judgment: What a whole judgment says. It is None for any other text.
        entities: The entities in the text.
        citations: The articles that the text cites.
        similar: The closest cases of a given index.
        warnings: Reasons to doubt the answer, or why there is none.
        notes: Remarks on how the case was read.
        model: The first of `models`.
        statute_version: The state of the law that this model learned.
        case_type: This model's, or "outside" for a text that no bundled model's law covers. It is "" for a model of
            your own whose articles do not tell.
        notices: Each of the `warnings` and `notes`, with its code.
        values: The dates and sums of money in the text.
        models: The models that answered.
        defendants: In a PRC criminal case, each defendant with that person's own charges.
        causes: In a PRC civil case, the likeliest causes of action.

    Example:
        >>> analysis = subsumo.analyze("Police officers beat and tortured the applicant in his cell.")
        >>> analysis.model, analysis.case_type, analysis.articles[0].id
        ('echr', 'human-rights', '3')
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
        """The row that stands for a document which could not be analysed.

        Args:
            document: It gives the row its id and text.
            reason: The error, which becomes the row's one warning.

        Returns:
            An analysis with no articles.

        Example:
            >>> Analysis.refused(Document(id=1, text=""), InputError("The scan is blank.")).warnings
            ('The scan is blank.',)
        """
        message = text_of(reason)
        return cls(id=document.id, text=document.text, warnings=(message,), notices=(Notice.of(message),))
