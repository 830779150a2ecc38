"""List the chosen articles, the near misses and the court's own, each with its wording."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from subsumo.articles import ArticleModel
from subsumo.articles.prc import general_part
from subsumo.articles.thresholds.tuning import LEAST_THRESHOLD
from subsumo.messages import Message
from subsumo.pipeline.draft import Answer, Draft
from subsumo.pipeline.resources import Resources
from subsumo.records import Applied, Finding, Suggestion

# A lawyer reads about five candidates, so near misses fill the chosen ones up to that.
_SHORTLIST = 5
# For a model that never abstains, a near miss has at least this share of its threshold. Chosen by reading analyses.
_MOST_NEAR_MISSES, _NEAR = 3, 0.4
# The first two core articles are a close call if the second is this share as likely. Not tuned.
_CLOSE = 0.6
# Two that are both this likely are no rivals, but apply together.
_BOTH_APPLY = 0.6


def choose(draft: Draft, resources: Resources) -> None:
    applied = judgment.articles if (judgment := draft.analysis.judgment) else ()
    chosen, near, described = list[Finding](), list[Finding](), dict[str, dict[str, Any]]()
    for answer in draft.answers:
        own, missed = _selected(answer, is_outside=draft.is_outside)
        fields = _described(resources, answer, [*(a.id for a in own + missed), *applied])
        chosen += [_finding(answer.model, article, fields[article.id]) for article in own]
        near += [_finding(answer.model, article, fields[article.id]) for article in missed]
        described |= {id_: new for id_, new in fields.items() if described.get(id_, {}).get("probability") is None}
    if draft.models[0].abstains_:
        chosen.sort(key=lambda article: not article.core)
        _give_doubts(draft, [article for article in chosen if article.core], near)
    draft.update(
        articles=tuple(chosen), near_misses=tuple(near), applied=tuple(Applied(**described[id_]) for id_ in applied)
    )


def _selected(answer: Answer, *, is_outside: bool) -> tuple[list[Suggestion], list[Suggestion]]:
    """One model's chosen articles, and its near misses."""
    model, ranked = answer.model, answer.prediction.articles
    chosen = [article for article in ranked if article.chosen and not is_outside]
    if not model.abstains_:
        return chosen, _near_misses(article for article in ranked if article not in chosen)
    # An article that needs a ground is no near miss without one.
    candidates = (a for a in ranked if model.is_core(a.id) or general_part.HEAD not in model.heads_)
    return chosen, [article for article in islice(candidates, _SHORTLIST) if article not in chosen]


def _near_misses(unchosen: Iterable[Suggestion]) -> list[Suggestion]:
    return [article for article in unchosen if article.probability >= _NEAR * article.threshold][:_MOST_NEAR_MISSES]


def _described(resources: Resources, answer: Answer, ids: Sequence[str]) -> dict[str, dict[str, Any]]:
    """The fields that a finding and an applied article share."""
    known = {article.id: article for article in answer.prediction.articles}

    def fields(id_: str) -> dict[str, Any]:
        published, learned = resources.published(id_, answer.model), known.get(id_)
        return {
            "id": id_,
            "title": (learned and learned.title) or published.title,
            "probability": learned and learned.probability,
            "text": published.text,
        }

    return {id_: fields(id_) for id_ in ids}


def _finding(model: ArticleModel, article: Suggestion, fields: dict[str, Any]) -> Finding:
    summary = model.article(article.id).summary
    # The likeliest article needs less than its own threshold, which is given to three decimals.
    is_first = model.abstains_ and article.chosen and article.probability < article.threshold - 0.001
    threshold = LEAST_THRESHOLD if is_first else article.threshold
    return Finding(**fields, threshold=threshold, core=model.is_core(article.id), summary=summary)


def _give_doubts(draft: Draft, chosen: list[Finding], near: list[Finding]) -> None:
    if not chosen:
        if not draft.is_outside:
            draft.warn(Message("nothing_chosen"))
        return
    first, second, *_ = [*chosen, *near, chosen[0]]
    is_rival = second is not first and _CLOSE * first.probability <= second.probability < _BOTH_APPLY
    if is_rival and len(draft.models) == 1:
        draft.note(Message("close_call", first=f"{first.id} {first.title}", second=f"{second.id} {second.title}"))
