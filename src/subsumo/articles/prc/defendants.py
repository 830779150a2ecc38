"""Each defendant's charges: those of the whole case, weighed by what the facts say that this person did."""

from collections.abc import Sequence

import numpy as np

from subsumo.articles.model import ArticleModel
from subsumo.articles.prc.charges import charges_by_article, likeliest_charges
from subsumo.courts.prc.accused import own_clauses
from subsumo.records import Accused, Count

# A second and a third charge are named if they are this share as likely as the first. Chosen by reading analyses.
_MOST_CHARGES, _NEARLY_AS_LIKELY = 3, 0.4
# With less than this many characters, a person's own clauses say nothing, and the whole case speaks for them.
_FEWEST_CHARACTERS = 12


def charge_each(model: ArticleModel, facts: str, names: Sequence[str]) -> tuple[Accused, ...]:
    """The likeliest charges of each of `names`.

    An offence's probability is the geometric mean of those for the whole case and for the person's own clauses. On
    training cases that did better than either alone, and a classifier trained on the clauses added nothing.
    """
    clauses = own_clauses(facts, names) if len(names) > 1 else [facts]
    texts = [own if len(own) >= _FEWEST_CHARACTERS else facts for own in clauses]
    articles = model.classes_
    whole, *own = model.predict_proba([facts, *texts]) * [article in charges_by_article() for article in articles]
    accused = []
    for name, features, row in zip(names, model.vectoriser_.read_all(texts), np.sqrt(whole * own), strict=True):
        best = np.argsort(-row, kind="stable")[:_MOST_CHARGES]
        likely = {articles[n]: float(row[n]) for n in best if row[n] > _NEARLY_AS_LIKELY * row.max()}
        counts = (
            Count(name=charges[0].name, article=article, probability=round(likely[article], 6))
            for article, charges in likeliest_charges(model, features, likely).items()
        )
        accused.append(Accused(name=name, charges=tuple(counts)))
    return tuple(accused)
