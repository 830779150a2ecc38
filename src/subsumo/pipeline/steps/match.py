"""Rank the statute's articles that the model never learned."""

from functools import lru_cache

from subsumo.articles import ArticleModel, ZeroShotRanker
from subsumo.messages import Message
from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources
from subsumo.records import Article


def match(draft: Draft, resources: Resources) -> None:
    if draft.is_outside:
        return
    for model, prediction in draft.answers:
        if statute := resources.statute_of(model):
            ranker = _ranker(model, model.fingerprint_, tuple(statute))
            draft.update(untrained=ranker.closest(draft.facts.text, prediction))
            return
    if resources.has_statute:
        draft.note(Message("statute_of_other_law"))


@lru_cache(maxsize=8)
def _ranker(model: ArticleModel, _fingerprint: str, statute: tuple[Article, ...]) -> ZeroShotRanker:
    """Cached, as reading a statute takes longer than a case. The fingerprint changes if the model is trained again."""
    return ZeroShotRanker(model, statute)
