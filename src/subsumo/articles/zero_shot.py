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

# The distance, in articles, over which a neighbour's weight falls by a factor of e. Within it, a statute is mostly on
# one subject. No tuning is recorded.
_REACH = 5
_LEAST_PROBABILITY = 1e-6  # Keeps the log-odds finite.
_MOST_WORDS = 5  # How many shared words are shown. It does not affect the ranking.
_IDF_POWER = 0.75  # Softens the stress on words that few definitions have. No tuning is recorded.


class _Signals(NamedTuple):
    """Three scores for each article that the model never learned.

    `wording` is the TF-IDF similarity of its definition to the facts. `profile_similarity` is the correlation between
    the model's log-odds for the facts and for the definition. `neighbours` is the probability of the learned articles
    that stand near it in the statute.
    """

    wording: Floats
    profile_similarity: Floats
    neighbours: Floats


# Of the three signals. Chosen on training cases, with other seeds than docs/results.md reports.
_WEIGHTS = (1.0, 1.0, 0.5)


class ZeroShotRanker:
    """Ranks the articles of a statute that a model never learned. `Matcher` is another name for it.

    Args:
        model: A trained article model.
        statute: Articles in the statute's own order. Those that the model has learned, or cannot read, are not ranked.

    Example:
        >>> model, facts = subsumo.load("echr"), "The guards beat the applicant in his cell, and he was injured."
        >>> ranker = ZeroShotRanker(model, [subsumo.Article(id="901", text="The guards shall not enter a cell.")])
        >>> [prediction] = model.suggest([facts], all_articles=True)
        >>> [match.id for match in ranker.closest(facts, prediction)]
        ['901']
    """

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

        # A new vectoriser, because the model's lacks the words that no training case had, and those matter most here.
        self._vectoriser, features, _ = NgramVectoriser.learn(
            [a.definition for a in self._articles], [""], (), 1, "statute"
        )
        self._rarity = np.log(
            (model.training_["cases"] + 2) / (self._vectoriser.cases_in(model.vectoriser_).clip(2) + 1)
        )
        distinctness = np.log((len(features) + 1) / (self._vectoriser.cases + 0.5)) ** _IDF_POWER
        definitions = _weighted(
            self._vectoriser.counts(features), self._rarity * distinctness * ~self._vectoriser.is_word_pair
        )
        self._definitions = sparse.diags_array(definitions.power(2).sum(axis=1).clip(1e-9) ** -0.5) @ definitions

    def closest(self, facts: str, prediction: Prediction, count: int = 5) -> tuple[Match, ...]:
        """The articles that fit a case best, among those that the model never learned.

        Args:
            facts: The case's facts.
            prediction: The model's prediction for them, made with `all_articles=True`.
            count: The most articles to give.

        Returns:
            The matches, best first. Each has at least one term in common with the facts.

        Example:
            >>> model, facts = subsumo.load("echr"), "The guards beat the applicant in his cell, and he was injured."
            >>> ranker = ZeroShotRanker(model, [subsumo.Article(id="901", text="The guards shall not enter a cell.")])
            >>> [prediction] = model.suggest([facts], all_articles=True)
            >>> "guards" in ranker.closest(facts, prediction, count=1)[0].words
            True
        """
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
        """The most heavily weighted words that the facts have in common with a definition."""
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
