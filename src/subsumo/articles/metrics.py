"""How well predicted sets of articles agree with the true ones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from subsumo._core.calibration import Bin, calibration_bins, calibration_error
from subsumo._core.compute import Bools, Floats
from subsumo.articles.labels import Labels
from subsumo.records import Article, Case, Record

_CONFUSIONS = 20  # How many of the commonest are listed. It affects no score.


@dataclass(frozen=True, kw_only=True)
class ArticleScore(Record):
    id: str
    title: str
    cases: int
    predicted: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, kw_only=True)
class Confusion(Record):
    """In so many cases, `gold` was missed and `predicted` was wrongly chosen."""

    gold: str
    predicted: str
    cases: int


@dataclass(frozen=True, kw_only=True)
class Evaluation(Record):
    """An article model's scores on some cases, as `ArticleModel.evaluate` gives them.

    Macro figures average over the model's whole catalogue, as in the DPAM paper.

    Attributes:
        cases: How many cases were scored.
        macro_p: The mean of the articles' precisions.
        macro_r: The mean of their recalls.
        macro_f1: The mean of their F1 scores.
        micro_f1: F1 over all pairs of a case and an article.
        jaccard: The mean over cases of the Jaccard index between the chosen articles and the true ones.
        calibration_error: The expected calibration error of the chosen articles' probabilities.
        not_in_catalogue: How often each true article occurs that the model cannot predict. Each is a miss.
        articles: Each article's counts, precision, recall and F1.
        calibration: The chosen articles in ten bins, with each bin's mean probability and the fraction that is right.
        confusions: The commonest pairs of a missed article and a wrongly chosen one.

    Example:
        >>> text = "The guards beat the applicant in his cell, and he was injured."
        >>> scores = subsumo.load("echr").evaluate([text], [["3", "999"]])
        >>> scores.cases, scores.not_in_catalogue
        (1, {'999': 1})
    """

    cases: int
    macro_p: float
    macro_r: float
    macro_f1: float
    micro_f1: float
    jaccard: float
    calibration_error: float
    not_in_catalogue: dict[str, int]
    articles: tuple[ArticleScore, ...]
    calibration: tuple[Bin, ...]
    confusions: tuple[Confusion, ...]

    def headline(self) -> dict[str, float]:
        """The figures that are single numbers.

        Returns:
            Each figure by its name, rounded to four places.

        Example:
            >>> text = "The guards beat the applicant in his cell, and he was injured."
            >>> list(subsumo.load("echr").evaluate([text], [["3"]]).headline())
            ['cases', 'macro_p', 'macro_r', 'macro_f1', 'micro_f1', 'jaccard', 'calibration_error']
        """
        return {name: round(value, 4) for name, value in vars(self).items() if isinstance(value, int | float)}


def evaluate(cases: Sequence[Case], catalogue: Sequence[Article], chosen: Bools, probabilities: Floats) -> Evaluation:
    """Score matrices with a row a case and a column an article. What is unknown for a case counts neither way."""
    ids = [article.id for article in catalogue]
    labels = Labels.of(cases, ids)
    chosen = chosen & labels.known
    right = chosen & labels.applied
    hits, wanted, given = right.sum(0), labels.applied.sum(0), chosen.sum(0)
    precision, recall, f1 = hits / given.clip(1), hits / wanted.clip(1), 2 * hits / (given + wanted).clip(1)
    listed = set(ids)
    outside = [[a for a in dict.fromkeys(case.articles) if a not in listed] for case in cases]
    missing = Counter(article for articles in outside for article in articles)
    union = (chosen | labels.applied).sum(1) + np.array([len(articles) for articles in outside])
    bins = calibration_bins(probabilities[chosen], labels.applied[chosen])
    return Evaluation(
        cases=len(cases),
        macro_p=float(precision.mean()),
        macro_r=float(recall.mean()),
        macro_f1=float(f1.mean()),
        micro_f1=float(2 * hits.sum() / max(given.sum() + wanted.sum() + missing.total(), 1)),
        jaccard=float(np.where(union > 0, right.sum(1) / union.clip(1), 1).mean()),
        calibration_error=calibration_error(bins),
        calibration=bins,
        confusions=_confusions(labels.applied & ~chosen, chosen & ~labels.applied, ids),
        not_in_catalogue=dict(missing.most_common()),
        articles=tuple(
            ArticleScore(
                id=article.id,
                title=article.title,
                cases=int(wanted[n]),
                predicted=int(given[n]),
                precision=float(precision[n]),
                recall=float(recall[n]),
                f1=float(f1[n]),
            )
            for n, article in enumerate(catalogue)
        ),
    )


def _confusions(missed: Bools, extra: Bools, ids: Sequence[str]) -> tuple[Confusion, ...]:
    pairs = (sparse.csr_array(missed, dtype=np.int32).T @ sparse.csr_array(extra, dtype=np.int32)).tocoo()
    return tuple(
        Confusion(gold=ids[pairs.row[n]], predicted=ids[pairs.col[n]], cases=int(pairs.data[n]))
        for n in np.lexsort((pairs.col, pairs.row, -pairs.data))[:_CONFUSIONS]
    )
