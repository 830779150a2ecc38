"""Keep an article of the Criminal Law's general part only where a sentence supports it, or mark it as a habit."""

from dataclasses import replace

from subsumo.articles import ArticleModel
from subsumo.articles.ensemble.joined import CORRECTIONS
from subsumo.articles.prc.general_part import HEAD, citation_rates, grounded_articles
from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources
from subsumo.records import Finding

# Later articles that define no offence say how one is punished or what its terms mean.
_LAST_OF_GENERAL_PART = 101
# A correction of this size, in log-odds, comes only from a corrected case that is much like this one.
_CORRECTED = 1.0


def ground(draft: Draft, resources: Resources) -> None:
    for model, prediction in draft.answers:
        if HEAD not in model.heads_ or draft.is_outside:
            continue
        rates, evidence = citation_rates(model), grounded_articles(draft.facts)
        by_pattern = rates.keys() - _corrected(draft, model)
        # A sentence is what chooses these, so they have no threshold.
        grounded = [
            Finding(
                id=article.id,
                title=article.title,
                probability=round(max(article.probability, rates[article.id]), 6),
                threshold=0.0,
                evidence=evidence[article.id],
                text=resources.published(article.id, model).text,
                core=False,
                summary=model.article(article.id).summary,
            )
            for article in prediction.articles
            if article.id in evidence and article.id in by_pattern
        ]
        grounded.sort(key=lambda article: -article.probability)
        others = [article for article in draft.analysis.articles if article.id not in by_pattern]
        special = [article for article in others if not _is_general(article.id)]
        has_offence = any(article.core and ":" not in article.id for article in special)
        grounded += [article for article in others if article.id in rates]
        habits = [replace(a, habitual=True) for a in others if _is_general(a.id) and a.id not in rates and has_offence]
        draft.update(articles=(*special, *grounded, *habits))


def _corrected(draft: Draft, model: ArticleModel) -> set[str]:
    """The articles on which a user's corrections speak for this case. There the model decides, and not a pattern."""
    if not (head := model.heads_.get(CORRECTIONS)):
        return set()
    [shifts] = head.scores(model.vectoriser_, [model.vectoriser_.read(draft.facts.text)])
    return {id_ for id_, shift in zip(head.names, shifts, strict=True) if abs(shift) > _CORRECTED}


def _is_general(id_: str) -> bool:
    number = id_.partition("之")[0]
    return number.isdigit() and int(number) <= _LAST_OF_GENERAL_PART
