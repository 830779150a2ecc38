"""Ask each model for its articles."""

from subsumo.articles.domain_check import UNSURE
from subsumo.messages import Message
from subsumo.pipeline.draft import Answer, Draft
from subsumo.pipeline.resources import Resources


def suggest(draft: Draft, resources: Resources) -> None:
    for model in draft.models:
        [prediction] = resources.at_operating_point(model).suggest([draft.facts.text], all_articles=True)
        if prediction.refusal:
            raise prediction.refusal
        draft.answers.append(Answer(model, prediction))
        # A second model's doubts are no news, and neither are doubts about a text from outside the law.
        if model is draft.models[0] and not draft.is_outside:
            draft.warn(*(doubt for doubt in prediction.warnings if not (model.abstains_ and doubt is UNSURE)))
    applied = set(judgment.articles) if (judgment := draft.analysis.judgment) else set()
    if applied and all(applied.isdisjoint(model.classes_) for model in draft.models):
        draft.warn(Message("court_applied_other_law"))
