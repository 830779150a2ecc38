"""Find similar cases among the user's decided ones."""

from subsumo.messages import Message
from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources
from subsumo.precedents.index import OTHER_MODEL


def search(draft: Draft, resources: Resources) -> None:
    if not resources.indexes or draft.is_outside:
        return
    pairs = [(index, answer) for answer in draft.answers for index in resources.indexes]
    fitting = next(((index, answer) for index, answer in pairs if index.fits(answer.model)), None)
    index, (model, prediction) = fitting or pairs[0]
    similar = index.closest(draft.facts.text, model, prediction, resources.options.similar)
    draft.update(similar=similar)
    if not fitting and similar:
        draft.warn(OTHER_MODEL)
    elif not fitting and not isinstance(resources.options.precedents, list | tuple):
        # Someone who offers a list of indexes expects that some texts will suit none of them.
        draft.warn(Message("index_of_other_language"))
