"""Each defendant's charges: those of the whole case, weighed by what the facts say that this person did."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from subsumo._core.compute import Floats
from subsumo.articles.linear.head import Head
from subsumo.articles.model import ArticleModel
from subsumo.articles.prc.charges import charges_by_article, likeliest_charges
from subsumo.courts.prc.accused import own_clauses
from subsumo.records import Accused, Count

HEAD = "defendants"
_MOST_WEIGHTS = 60_000  # A quarter of a megabyte. Not tuned.
# What the whole case and the person's own clauses count, in log-probability. Chosen on held-out training cases.
_WHOLE, _OWN = 0.6, 0.5
_LEAST_PROBABILITY = 1e-6
# A second and a third charge are named if they are this share as likely as the first. Chosen by reading analyses.
_MOST_CHARGES, _NEARLY_AS_LIKELY = 3, 0.25


class Trial(NamedTuple):
    """A case's facts, and each defendant's articles by name."""

    facts: str
    articles: Mapping[str, Collection[str]]


def fit_defendants(model: ArticleModel, trials: Sequence[Trial]) -> Head:
    """It learns only what to add to the model's own answer, so a charge that no trial has can still come first."""
    clauses = [own_clauses(trial.facts, list(trial.articles)) for trial in trials]
    offsets = np.vstack([_prior(model, trial.facts, own) for trial, own in zip(trials, clauses, strict=True)])
    batch = model.vectoriser_.read_all([text for own in clauses for text in own])
    labels = [articles for trial in trials for articles in trial.articles.values()]
    return Head.fit(model.vectoriser_, batch, labels, _offences(model), most_weights=_MOST_WEIGHTS, offsets=offsets)


def charge_each(model: ArticleModel, facts: str, names: Sequence[str]) -> tuple[Accused, ...]:
    """The likeliest charges of each of `names`. One person's probabilities add up to at most 1."""
    head, clauses = model.heads_[HEAD], own_clauses(facts, names) if len(names) > 1 else [facts]
    batch = model.vectoriser_.read_all([own or facts for own in clauses])
    # The head learned from cases with several defendants, and a lone one did all that the facts tell.
    scores = _prior(model, facts, clauses) + head.scores(model.vectoriser_, batch) * (len(names) > 1)
    accused = []
    for name, features, shares in zip(names, batch, softmax(scores, axis=1), strict=True):
        best = np.argsort(-shares, kind="stable")[:_MOST_CHARGES]
        likely = {head.names[n]: float(shares[n]) for n in best if shares[n] >= _NEARLY_AS_LIKELY * shares.max()}
        counts = (
            Count(name=charges[0].name, article=article, probability=round(likely[article], 6))
            for article, charges in likeliest_charges(model, features, likely).items()
        )
        accused.append(Accused(name=name, charges=tuple(counts)))
    return tuple(accused)


def _offences(model: ArticleModel) -> list[str]:
    return (
        model.heads_[HEAD].names if HEAD in model.heads_ else [a for a in model.classes_ if a in charges_by_article()]
    )


def _prior(model: ArticleModel, facts: str, clauses: Sequence[str]) -> Floats:
    """A row a defendant and a column an offence."""
    columns = {article: column for column, article in enumerate(model.classes_)}
    probabilities = model.predict_proba([facts, *clauses])[:, [columns[article] for article in _offences(model)]]
    logarithms = np.log(probabilities + _LEAST_PROBABILITY)
    return np.asarray(_WHOLE * logarithms[:1] + _OWN * logarithms[1:])
