"""A model's articles for a case, and the evidence for them."""

from dataclasses import dataclass, field
from typing import Any

from subsumo.errors import InputError
from subsumo.records.base import Passage, Record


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
class Evidence(Passage):
    """A sentence, and its weight for an article, roughly in log-odds. `keywords` are its weightiest words."""

    weight: float
    keywords: tuple[Passage, ...] = ()
