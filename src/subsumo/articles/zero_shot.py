"""Articles that a model never learned, matched to the facts by their wording and by the articles that it did learn."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import logit

from subsumo._core.compute import Floats
from subsumo.articles.features.vectoriser import Features, NgramVectoriser
from subsumo.articles.model import ArticleModel
from subsumo.records import Article, Match, Prediction

_REACH = 5  # Within so many articles, a statute is mostly on one subject.
_LEAST_PROBABILITY = 1e-6
_MOST_WORDS = 5


class _Signals(NamedTuple):
    """Each has a number for every untrained article."""

    wording: Floats
    profile_similarity: Floats
    neighbours: Floats


_WEIGHTS = (1.0, 1.0, 0.5)


class ZeroShotRanker:
    """Ranks those articles of a statute, in its order, that `model` lacks and can read."""

    def __init__(self, model: ArticleModel, statute: Iterable[Article]) -> None:
        listed, known = list(statute), set(model.classes_)
        others = [article for article in listed if article.id not in known]
        # What the model would say if a definition were the facts of a case.
        as_facts = model.predict_proba(article.definition for article in others)
        readable = np.flatnonzero(as_facts.any(1))
        self._articles = [others[n] for n in readable.tolist()]
        if not self._articles:
            return
        self._classes, profiles = model.classes_, _log_odds(as_facts[readable])
        self._usual = profiles.mean(0) * (len(profiles) > 1)
        self._profiles = np.array([_standardised(row) for row in profiles - self._usual])

        places = {article.id: place for place, article in enumerate(listed)}
        # Only core articles say what a case is about: the others apply to cases of every kind.
        core = set(model.core_articles or known)
        trained = np.array([places.get(id_, np.inf) if id_ in core else np.inf for id_ in self._classes])
        self._nearness = np.exp(-np.abs(trained[:, None] - [places[a.id] for a in self._articles]) / _REACH)

        # The model's own lexicon lacks the words that no training case had, which tell most here.
        self._vectoriser, features, _ = NgramVectoriser.learn(
            [a.definition for a in self._articles], [""], (), 1, "statute"
        )
        self._rarity = np.log(
            (model.training_["cases"] + 2) / (self._vectoriser.cases_in(model.vectoriser_).clip(2) + 1)
        )
        distinctness = np.log((len(features) + 1) / (self._vectoriser.cases + 0.5)) ** 0.75
        definitions = _weighted(
            self._vectoriser.counts(features), self._rarity * distinctness * ~self._vectoriser.is_word_pair
        )
        self._definitions = sparse.diags_array(definitions.power(2).sum(axis=1).clip(1e-9) ** -0.5) @ definitions

    def closest(self, facts: str, prediction: Prediction, count: int = 5) -> tuple[Match, ...]:
        """`prediction` is the model's for `facts`, with all its articles. A match shares a term with the facts."""
        if not self._articles or prediction.refusal:
            return ()
        features = self._vectoriser.read(facts)
        signals = self._signals(features, prediction)
        scores = np.average([_standardised(signal) for signal in signals], axis=0, weights=_WEIGHTS)
        ranked = np.argsort(-scores, kind="stable")
        return tuple(
            Match(**vars(self._articles[n]), score=round(float(scores[n]), 2), words=self._words(features, n))
            for n in ranked[signals.wording[ranked] > 0][:count].tolist()
        )

    def _signals(self, features: Features, prediction: Prediction) -> _Signals:
        given = {article.id: article.probability for article in prediction.articles}
        probabilities = np.array([given.get(id_, 0.0) for id_ in self._classes])
        return _Signals(
            wording=self._definitions @ _weighted(self._vectoriser.counts([features]), self._rarity).toarray()[0],
            profile_similarity=self._profiles @ _standardised(_log_odds(probabilities) - self._usual),
            neighbours=probabilities @ self._nearness,
        )

    def _words(self, features: Features, article: int) -> tuple[str, ...]:
        """The weightiest words that the facts share with a definition."""
        attributions = self._definitions[[article]].toarray()[0, features.terms]
        ranked = np.argsort(-attributions, kind="stable")[: np.count_nonzero(attributions)]
        words = self._vectoriser.spellings(features.terms[ranked])
        return tuple(word for word in words if len(word) > 1 and word.isalpha())[:_MOST_WORDS]


def _weighted(counts: sparse.csr_array, weights: Floats) -> sparse.csr_array:
    counts.data = (1 + np.log(counts.data)) * weights[counts.indices]
    return counts


def _log_odds(probabilities: Floats) -> Floats:
    return np.asarray(logit(probabilities.clip(_LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)))


def _standardised(values: Floats) -> Floats:
    return np.asarray((values - values.mean()) / max(float(values.std()), 1e-9))
