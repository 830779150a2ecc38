"""The likely cause of action of a civil matter."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from subsumo.articles.features.vectoriser import Features
from subsumo.articles.linear.head import Head
from subsumo.articles.model import ArticleModel
from subsumo.records import Cause

HEAD = "causes"
_MOST_WEIGHTS = 200_000  # Under a megabyte. Not tuned.
# A second and a third cause are named if they are this share as likely as the first. Not tuned.
_MOST_CAUSES, _NEARLY_AS_LIKELY = 3, 0.3


def fit_causes(model: ArticleModel, texts: Sequence[str], causes: Sequence[str]) -> Head:
    """From texts and the official cause of each."""
    batch, labels = model.vectoriser_.read_all(texts), [[cause] for cause in causes]
    return Head.fit(model.vectoriser_, batch, labels, sorted(set(causes)), most_weights=_MOST_WEIGHTS)


def likeliest_causes(model: ArticleModel, features: Features) -> tuple[Cause, ...]:
    head = model.heads_[HEAD]
    shares = softmax(head.scores(model.vectoriser_, [features])[0])
    return tuple(
        Cause(name=head.names[n], probability=round(float(shares[n]), 6))
        for n in np.argsort(-shares, kind="stable")[:_MOST_CAUSES]
        if shares[n] >= _NEARLY_AS_LIKELY * shares.max()
    )
