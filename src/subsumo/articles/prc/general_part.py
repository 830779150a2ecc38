"""The articles of the Criminal Law's general part that the facts give a ground for, each with its sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from scipy.special import expit, logit

from subsumo.articles.linear.head import Head
from subsumo.articles.model import ArticleModel
from subsumo.courts.facts import Facts
from subsumo.courts.prc.narrative.grounds import GROUNDED_ARTICLES, grounds
from subsumo.records import Case, Evidence, Passage

HEAD = "grounds"
_MOST_SENTENCES = 3


def fit_grounds(model: ArticleModel, cases: Iterable[Case]) -> Head:
    """For each article, the log-odds that a court cites it when the facts have a ground, with add-one smoothing."""
    grounded, cited = Counter[str](), Counter[str]()
    for case in cases:
        found = grounded_articles(Facts.whole(case.text)).keys() - case.unknown
        grounded.update(found)
        cited.update(found & set(case.articles))
    log_odds = {id_: float(logit((cited[id_] + 1) / (grounded[id_] + 2))) for id_ in sorted(GROUNDED_ARTICLES)}
    return Head.constant(model.vectoriser_, log_odds)


def citation_rates(model: ArticleModel) -> dict[str, float]:
    """How often the model's training judgments cite each article when they have a ground for it."""
    head = model.heads_[HEAD]
    return dict(zip(head.names, expit(head.linear.bias).tolist(), strict=True))


def grounded_rates(model: ArticleModel, facts: str) -> list[float]:
    """For each of the model's articles, its citation rate if the facts have a ground for it, and otherwise 0."""
    rates, found = citation_rates(model), grounded_articles(Facts.whole(facts))
    return [rates[id_] if id_ in found else 0.0 for id_ in model.classes_]


def grounded_articles(facts: Facts) -> dict[str, tuple[Evidence, ...]]:
    """Each article that has a ground, with the first sentences that give it."""
    found = defaultdict(list)
    for start, end, _ in facts.spans:
        sentence = facts.source[start:end]
        for article, first, last in grounds(sentence):
            words = Passage(start=start + first, end=start + last, text=sentence[first:last])
            found[article].append(Evidence(start=start, end=end, text=sentence, weight=1.0, keywords=(words,)))
    return {article: tuple(evidence[:_MOST_SENTENCES]) for article, evidence in found.items()}
