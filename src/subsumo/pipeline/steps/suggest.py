"""Ask each model for its articles, and put the better answer first."""

from subsumo.articles.domain_check import UNSURE
from subsumo.messages import Message
from subsumo.pipeline.draft import Answer, Draft
from subsumo.pipeline.resources import Resources
from subsumo.registry.case_types import OUTSIDE

# A second model has nothing to add if its likeliest article is below this. Chosen by reading analyses.
_WORTH_ADDING = 0.1


def suggest(draft: Draft, resources: Resources) -> None:
    weighed = []
    for model, prior in zip(draft.models, draft.priors, strict=True):
        [prediction] = resources.at_operating_point(model).suggest([draft.facts.text], all_articles=True)
        if prediction.refusal:
            raise prediction.refusal
        draft.predictions[model] = prediction
        best = next(article for article in prediction.articles if model.is_core(article.id))
        weighed.append((prior * best.probability, best.probability, Answer(model, prediction)))
    weighed.sort(key=lambda triple: -triple[0])
    draft.answers = [answer for n, (_, best, answer) in enumerate(weighed) if not n or best >= _WORTH_ADDING]
    draft.models = [answer.model for answer in draft.answers]
    _name_models(draft)
    _give_doubts(draft)


def _name_models(draft: Draft) -> None:
    first = draft.models[0]
    draft.update(
        model=first.name_,
        models=tuple(model.name_ for model in draft.models),
        statute_version="; ".join(model.statute_version_ for model in draft.models),
        case_type=OUTSIDE if draft.is_outside else first.coverage_.case_type,
    )


def _give_doubts(draft: Draft) -> None:
    if draft.is_outside:
        return
    model, prediction = draft.answers[0]
    # A model that abstains says so in its own words, in the next step.
    draft.warn(*(doubt for doubt in prediction.warnings if not (model.abstains_ and doubt is UNSURE)))
    if len(draft.models) > 1:
        draft.note(Message("criminal_and_civil"))
    applied = set(judgment.articles) if (judgment := draft.analysis.judgment) else set()
    if applied and all(applied.isdisjoint(model.classes_) for model in draft.models):
        draft.warn(Message("court_applied_other_law"))
