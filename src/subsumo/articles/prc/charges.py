"""Which of an article's official charges fits the facts, as 袭警罪 or 妨害公务罪 under article 277."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache

import numpy as np
from scipy.special import softmax

from subsumo.articles.features.vectoriser import Features
from subsumo.articles.linear.head import Head
from subsumo.articles.model import ArticleModel
from subsumo.courts.prc.lists.charges import OfficialCharge, official_charges
from subsumo.records import Charge

HEAD = "charges"
_MOST_WEIGHTS = 120_000  # Half a megabyte. Not tuned.


@cache
def charges_by_article() -> dict[str, list[OfficialCharge]]:
    by_article = defaultdict(list)
    for charge in official_charges().values():
        by_article[charge.article].append(charge)
    return dict(by_article)


def fit_charges(model: ArticleModel, texts: Sequence[str], charges: Sequence[Collection[str]]) -> Head:
    """From texts and the official names of their charges. A charge competes with those of its own article alone."""
    names = [charge.name for own in charges_by_article().values() if len(own) > 1 for charge in own]
    articles = np.array([official_charges()[name].article for name in names])
    rows = [(text, own) for text, given in zip(texts, charges, strict=True) if (own := set(given).intersection(names))]
    rivals = np.array([np.isin(articles, [official_charges()[name].article for name in own]) for _, own in rows])
    batch = model.vectoriser_.read_all([text for text, _ in rows])
    labels, offsets = [own for _, own in rows], np.where(rivals, 0, -np.inf)
    return Head.fit(model.vectoriser_, batch, labels, names, most_weights=_MOST_WEIGHTS, offsets=offsets)


def likeliest_charges(model: ArticleModel, features: Features, articles: dict[str, float]) -> dict[str, list[Charge]]:
    """Each article's charges, likeliest first. They share the probability that `articles` gives it."""
    head = model.heads_[HEAD]
    scores = dict(zip(head.names, head.scores(model.vectoriser_, [features])[0].tolist(), strict=True))

    def ranked(article: str, probability: float) -> list[Charge]:
        own = charges_by_article()[article]
        shares = softmax([scores.get(charge.name, 0.0) for charge in own]).tolist()
        return [
            Charge(name=charge.name, paragraph=charge.paragraph, probability=round(probability * share, 6))
            for charge, share in sorted(zip(own, shares, strict=True), key=lambda pair: -pair[1])
        ]

    return {id_: ranked(id_, probability) for id_, probability in articles.items() if id_ in charges_by_article()}
