"""A model's articles for a case, and the evidence for them."""

from dataclasses import dataclass, field
from typing import Any

from subsumo.errors import InputError
from subsumo.records.base import Passage, Record


@dataclass(frozen=True, kw_only=True)
class Suggestion(Record):
    """A model's view of one article for one case.

    Attributes:
        id: The article's id.
        title: Its heading.
        probability: How likely a court is to apply it.
        threshold: The probability past which the model chooses it.
        chosen: Whether the model chose it. The likeliest core article may be chosen below its threshold.

    Example:
        >>> [prediction] = subsumo.load("echr").suggest(["Police officers beat and tortured the applicant."])
        >>> prediction.articles[0]
        Suggestion(id='3', title='Prohibition of torture', probability=..., threshold=..., chosen=True)
    """

    id: str
    title: str
    probability: float
    threshold: float
    chosen: bool


@dataclass(frozen=True, kw_only=True)
class Prediction:
    """A model's answer for one case.

    Attributes:
        articles: Its suggestions, likeliest first. A text that the model cannot read has none.
        warnings: Reasons to doubt them.
        refusal: Why the model could not read the text, or None.

    Example:
        >>> [prediction] = subsumo.load("echr").suggest([""])
        >>> prediction.articles, prediction.warnings
        ((), ('No text.',))
    """

    articles: tuple[Suggestion, ...]
    warnings: tuple[str, ...] = ()
    refusal: InputError | None = field(default=None, compare=False)

    def to_dict(self, *, with_chosen: bool = False) -> dict[str, Any]:
        """The row that `articles predict` writes, without its id.

        Args:
            with_chosen: Whether each article also says if it was chosen.

        Returns:
            A JSON object with "articles", and with "warnings" if there are any.

        Example:
            >>> Prediction(articles=(), warnings=("No text.",)).to_dict()
            {'articles': [], 'warnings': ['No text.']}
        """
        names = ("id", "title", "probability", "chosen") if with_chosen else ("id", "title", "probability")
        articles = [{name: getattr(article, name) for name in names} for article in self.articles]
        return {"articles": articles} | ({"warnings": list(self.warnings)} if self.warnings else {})


@dataclass(frozen=True, kw_only=True)
class Evidence(Passage):
    """A sentence that speaks for an article.

    Attributes:
        weight: What it adds to the article's score, roughly in log-odds.
        keywords: Its weightiest words.

    Example:
        >>> facts = "The applicant lives in Northtown. Police officers beat and tortured him."
        >>> strongest = subsumo.load("echr").explain(facts, ["3"])["3"][0]
        >>> facts[strongest.start : strongest.end]
        'Police officers beat and tortured him.'
    """

    weight: float
    keywords: tuple[Passage, ...] = ()
