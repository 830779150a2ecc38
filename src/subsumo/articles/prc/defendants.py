"""Each defendant's charges: those of the whole case, weighed by what the facts say that this person did."""

from collections.abc import Collection, Sequence

import numpy as np

from subsumo._core.compute import Floats
from subsumo.articles.features.vectoriser import Features
from subsumo.articles.linear.head import Head
from subsumo.articles.model import ArticleModel
from subsumo.articles.prc.charges import charges_by_article, likeliest_charges
from subsumo.courts.prc.narrative.accused import own_clauses
from subsumo.records import Accused, Count, Prediction

HEAD = "defendants"
_MOST_WEIGHTS = 60_000  # A quarter of a megabyte. Not tuned.
# What the head's contrast counts, in log-probability. Cross-validation on training cases favoured 0.25 or less.
_CONTRAST = 0.2
# A second and a third charge are named if they are this share as likely as the first. Not tuned.
_MOST_CHARGES, _NEARLY_AS_LIKELY = 3, 0.4
_LEAST = 0.05  # Below this, a person gets no charge.
# With fewer than this many characters, a person's own clauses say nothing, and the whole case speaks for them.
_FEWEST_CHARACTERS = 12


def fit_defendants(model: ArticleModel, clauses: Sequence[str], articles: Sequence[Collection[str]]) -> Head:
    """From what the facts say of each defendant in cases that have several, and that person's articles."""
    batch, names = model.vectoriser_.read_all(clauses), sorted({id_ for own in articles for id_ in own})
    return Head.fit(model.vectoriser_, batch, articles, names, most_weights=_MOST_WEIGHTS)


def charge_each(model: ArticleModel, facts: str, names: Sequence[str], prediction: Prediction) -> tuple[Accused, ...]:
    """The likeliest charges of each of `names`. `prediction` is the whole case's, of all the articles.

    An offence's probability is the geometric mean of those for the whole case and for the person's own clauses,
    which is then raised where this person's clauses suggest it more than the other defendants' do.
    """
    clauses = own_clauses(facts, names) if len(names) > 1 else [facts]
    texts = [own if len(own) >= _FEWEST_CHARACTERS else facts for own in clauses]
    articles = model.classes_
    distinct = list(dict.fromkeys([facts, *texts]))  # A lone defendant's text is the whole case.
    known = {article.id: article.probability for article in prediction.articles}
    of_clauses = model.predict_proba(distinct[1:]) if len(distinct) > 1 else ()
    offences = np.array([[known.get(article, 0.0) for article in articles], *of_clauses])
    offences *= [article in charges_by_article() for article in articles]
    whole, own = offences[0], offences[[distinct.index(text) for text in texts]]
    batch, accused = model.vectoriser_.read_all(texts), []
    weighed = np.sqrt(whole * own) * np.exp(_CONTRAST * _contrasts(model, batch))
    # The shares are of what the model can tell of this person at all.
    weighed *= np.maximum(whole.max(), own.max(1))[:, None] / weighed.sum(1, keepdims=True).clip(1e-9)
    for name, features, row in zip(names, batch, weighed, strict=True):
        best = np.argsort(-row, kind="stable")[:_MOST_CHARGES]
        likely = {articles[n]: float(row[n]) for n in best if row[n] > max(_NEARLY_AS_LIKELY * row.max(), _LEAST)}
        counts = (
            Count(name=charges[0].name, article=article, probability=round(likely[article], 6))
            for article, charges in likeliest_charges(model, features, likely).items()
        )
        accused.append(Accused(name=name, charges=tuple(counts)))
    return tuple(accused)


def _contrasts(model: ArticleModel, batch: Sequence[Features]) -> Floats:
    """A row a defendant. The head knows few offences, so its plain scores would count against all the others."""
    head, articles = model.heads_[HEAD], model.classes_
    scores, contrasts = head.scores(model.vectoriser_, batch), np.zeros((len(batch), len(articles)))
    contrasts[:, [articles.index(id_) for id_ in head.names]] = scores - scores.mean(0)
    return contrasts
