"""Choose the models that answer, unless the options name one."""

from subsumo.articles.domain_check import UNFAMILIAR
from subsumo.messages import Message
from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources
from subsumo.registry import routing

# How likely a text must be to lie outside the law, for no article to be chosen, and for a warning beside the answer.
# On validation matters, these wrongly silence one in seventy, and wrongly warn of one in thirty.
_OUTSIDE, _MAYBE_OUTSIDE = 0.5, 0.25


def route(draft: Draft, resources: Resources) -> None:
    if resources.model:
        draft.models = [resources.model]
        if not draft.analysis.judgment and routing.is_other_case_type(draft.facts.text, resources.model):
            draft.warn(UNFAMILIAR)
        return
    draft.models, draft.priors, outside = routing.route(draft.facts.text, draft.analysis.judgment, draft.text)
    draft.is_outside = outside > _OUTSIDE
    if draft.is_outside:
        draft.warn(Message("outside_the_law", model=draft.models[0].name_))
    elif outside > _MAYBE_OUTSIDE:
        draft.warn(Message("maybe_outside_the_law"))
