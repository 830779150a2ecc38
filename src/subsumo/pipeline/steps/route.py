"""Choose the models that answer, unless the options name one."""

from subsumo.messages import Message
from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources
from subsumo.registry import routing
from subsumo.registry.case_types import OUTSIDE


def route(draft: Draft, resources: Resources) -> None:
    if resources.model:
        draft.models = [resources.model]
    else:
        draft.models, draft.is_outside = routing.route(draft.facts.text, draft.analysis.judgment, draft.text)
    first = draft.models[0]
    draft.update(
        model=first.name_,
        models=tuple(model.name_ for model in draft.models),
        statute_version="; ".join(model.statute_version_ for model in draft.models),
        case_type=OUTSIDE if draft.is_outside else first.coverage_.case_type,
    )
    if draft.is_outside:
        draft.warn(Message("outside_the_law", model=first.name_))
    elif len(draft.models) > 1:
        draft.note(Message("criminal_and_civil"))
