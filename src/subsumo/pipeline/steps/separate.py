"""Point out a further offence that one episode of the facts suggests, and that the whole of them drowns."""

from dataclasses import replace

from subsumo.articles.prc import charges
from subsumo.courts.prc.narrative.episodes import episodes
from subsumo.messages import Message
from subsumo.pipeline.draft import Answer, Draft
from subsumo.pipeline.resources import Resources

# In 1,500 training cases, an offence that was this likely for one episode, and not chosen for the whole, was among the
# convictions one time in five. So it is given that probability, which makes it a near miss.
_SURE, _PROBABILITY = 0.97, 0.2


def separate(draft: Draft, resources: Resources) -> None:
    for number, (model, prediction) in enumerate(draft.answers):
        if charges.HEAD not in model.heads_ or draft.is_outside:
            continue
        if len(parts := episodes(draft.facts.text, draft.accused)) < 2:
            continue
        likeliest = zip(model.classes_, model.predict_proba(parts).max(0).tolist(), strict=True)
        sure = {id_ for id_, probability in likeliest if probability >= _SURE and model.is_core(id_)}
        if further := [article for article in prediction.articles if article.id in sure and not article.chosen]:
            raised = {a.id: replace(a, probability=max(a.probability, _PROBABILITY)) for a in further}
            ranked = sorted((raised.get(a.id, a) for a in prediction.articles), key=lambda a: -a.probability)
            draft.answers[number] = Answer(model, replace(prediction, articles=tuple(ranked)))
            draft.note(Message("further_offence", articles="; ".join(f"{a.id} {a.title}" for a in further)))
