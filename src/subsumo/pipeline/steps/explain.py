"""List the chosen articles, the near misses and the court's own, each with its evidence and wording."""

from collections.abc import Iterable
from typing import Any

from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources
from subsumo.records import Applied, Finding, Suggestion

_MOST_NEAR_MISSES = 3
# A near miss has at least this share of its threshold. Chosen by reading analyses; no score depends on it.
_NEAR = 0.4


def explain(draft: Draft, resources: Resources) -> None:
    [(model, prediction)] = draft.answers
    known = {article.id: article for article in prediction.articles}
    applied = judgment.articles if (judgment := draft.analysis.judgment) else ()
    chosen = [a.id for a in prediction.articles if a.chosen]
    near = _near_misses(prediction.articles)
    evidence = model.explain(draft.facts, [id_ for id_ in dict.fromkeys([*chosen, *near, *applied]) if id_ in known])

    def described(id_: str) -> dict[str, Any]:
        published, learned = resources.published(id_, model), known.get(id_)
        return {
            "id": id_,
            "title": (learned and learned.title) or published.title,
            "probability": learned and learned.probability,
            "evidence": evidence.get(id_, ()),
            "text": published.text,
        }

    draft.update(
        articles=tuple(Finding(**described(id_), threshold=known[id_].threshold) for id_ in chosen),
        near_misses=tuple(Finding(**described(id_), threshold=known[id_].threshold) for id_ in near),
        applied=tuple(Applied(**described(id_)) for id_ in applied),
    )


def _near_misses(articles: Iterable[Suggestion]) -> list[str]:
    near = [a.id for a in articles if not a.chosen and a.probability >= _NEAR * a.threshold]
    return near[:_MOST_NEAR_MISSES]
