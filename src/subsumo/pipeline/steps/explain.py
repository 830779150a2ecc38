"""Give each listed article the sentences that are its evidence."""

from collections.abc import Sequence
from dataclasses import replace

from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources
from subsumo.records import Applied, Evidence, Finding


def explain(draft: Draft, resources: Resources) -> None:
    analysis, evidence = draft.analysis, dict[str, tuple[Evidence, ...]]()
    listed: dict[str, Sequence[Finding | Applied]] = {
        "articles": analysis.articles,
        "near_misses": analysis.near_misses,
        "applied": analysis.applied,
    }
    ids = dict.fromkeys(article.id for own in listed.values() for article in own)
    for model in draft.models:
        known = set(model.classes_).difference(evidence)
        evidence |= model.explain(draft.facts, [id_ for id_ in ids if id_ in known])
    for name, own in listed.items():
        draft.update(**{name: tuple(replace(article, evidence=evidence.get(article.id, ())) for article in own)})
