"""List the dates and the sums of money."""

from subsumo.entities.values import find_values
from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources


def values(draft: Draft, resources: Resources) -> None:
    draft.update(values=tuple(find_values(draft.text)))
