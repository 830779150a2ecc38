"""Choose the models that answer, unless the options name one."""

from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources
from subsumo.registry import routing


def route(draft: Draft, resources: Resources) -> None:
    draft.models = [resources.model] if resources.model else routing.route(draft.text, draft.analysis.judgment)
    first = draft.models[0]
    draft.update(model=first.name_, statute_version=first.statute_version_, case_type=first.coverage_.case_type)
