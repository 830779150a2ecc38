"""How well a model's answers agree with the reviews, in counts that need no training in statistics."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from itertools import takewhile

from subsumo.articles import ArticleModel
from subsumo.errors import InputError
from subsumo.pipeline.analyzer import Analyzer
from subsumo.records import Case


@dataclass(frozen=True)
class Scores:
    """Of the `accepted` articles, so many were `found`. `wrong` counts other suggestions, unless they were left open.

    A case is `right` if all of its articles were found, and none is wrong.
    """

    cases: int = 0
    right: int = 0
    accepted: int = 0
    found: int = 0
    wrong: int = 0

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(*map(sum, zip(astuple(self), astuple(other), strict=True)))


def articles_only(analyzer: Analyzer) -> Analyzer:
    """The analyzer without the steps that come after the articles are settled, which take most of its time."""
    analyzer.steps = dict(takewhile(lambda step: step[0] != "match", analyzer.steps.items()))
    return analyzer


def scores_of(model: ArticleModel, cases: Iterable[Case]) -> Scores:
    """It scores whole analyses, since those are what the reviewer sees."""
    analyzer, total = articles_only(Analyzer(model)), Scores()
    for case in cases:
        try:
            suggested = {article.id for article in analyzer(case).articles}
        except InputError:
            suggested = set()
        accepted = set(case.articles)
        wrong = suggested - accepted - set(case.unknown)
        total += Scores(
            1, int(accepted <= suggested and not wrong), len(accepted), len(accepted & suggested), len(wrong)
        )
    return total
