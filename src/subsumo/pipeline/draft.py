"""One case on its way through the steps."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from subsumo.articles import ArticleModel
from subsumo.courts.facts import Facts
from subsumo.courts.prc.narrative.accused import accused_in
from subsumo.records import Analysis, Notice, Prediction


class Answer(NamedTuple):
    """A model, and its prediction of all its articles."""

    model: ArticleModel
    prediction: Prediction


@dataclass
class Draft:
    """`analysis` is the result so far. The other fields are what one step leaves for later ones."""

    analysis: Analysis
    facts: Facts = field(init=False)
    models: list[ArticleModel] = field(default_factory=list)
    priors: list[float] = field(default_factory=lambda: [1.0])  # How likely the router finds each of `models`.
    is_outside: bool = False
    answers: list[Answer] = field(default_factory=list)
    predictions: dict[ArticleModel, Prediction] = field(default_factory=dict)  # As made, before any step amends one.

    @property
    def text(self) -> str:
        return self.analysis.text

    @cached_property
    def accused(self) -> list[str]:
        """The names that Chinese facts give as those of defendants."""
        return accused_in(self.facts.text)

    def update(self, **fields: Any) -> None:
        """Set fields of the analysis."""
        self.analysis = replace(self.analysis, **fields)

    def warn(self, *messages: str) -> None:
        """Give reasons to doubt the answer."""
        self._tell("warnings", messages)

    def note(self, *messages: str) -> None:
        """Say something that casts no doubt on the answer."""
        self._tell("notes", messages)

    def _tell(self, kind: str, messages: tuple[str, ...]) -> None:
        said = getattr(self.analysis, kind)
        if new := [message for message in dict.fromkeys(messages) if message not in said]:
            self.update(**{kind: (*said, *new)}, notices=(*self.analysis.notices, *map(Notice.of, new)))
