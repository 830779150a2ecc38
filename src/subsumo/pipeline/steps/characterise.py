"""Name the official charges, each defendant's own, and a civil matter's cause of action, where a model knows them."""

from dataclasses import replace

from subsumo.articles import ArticleModel
from subsumo.articles.prc import causes, charges, defendants
from subsumo.courts.prc.narrative.accused import MOST_ACCUSED, accused_in
from subsumo.messages import Message
from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources
from subsumo.records import Finding


def characterise(draft: Draft, resources: Resources) -> None:
    for model in draft.models:
        if charges.HEAD in model.heads_:
            _name_charges(draft, model)
        if draft.is_outside:
            continue
        if defendants.HEAD in model.heads_ and (names := _accused(draft)):
            draft.update(defendants=defendants.charge_each(model, draft.facts.text, names, draft.predictions[model]))
            if len(names) >= MOST_ACCUSED:
                draft.note(Message("many_defendants", count=len(names)))
        if causes.HEAD in model.heads_:
            draft.update(causes=causes.likeliest_causes(model, model.vectoriser_.read(draft.facts.text)))


def _accused(draft: Draft) -> list[str]:
    """A judgment may give the roles in its heading alone, and then use bare names."""
    if not draft.analysis.judgment:
        return draft.accused
    facts = draft.facts
    heading = draft.text[: facts.spans[0][0]]
    return [name for name in accused_in(f"{heading}\n{facts.text}") if name in facts.text]


def _name_charges(draft: Draft, model: ArticleModel) -> None:
    chosen, near = draft.analysis.articles, draft.analysis.near_misses
    probabilities = {article.id: article.probability for article in (*chosen, *near)}
    found = charges.likeliest_charges(model, model.vectoriser_.read(draft.facts.text), probabilities)

    def named(article: Finding) -> Finding:
        """Its heading becomes its likeliest charge, since one article may define a dozen."""
        own = found.get(article.id)
        return replace(article, title=own[0].name, charges=tuple(own)) if own else article

    draft.update(articles=tuple(map(named, chosen)), near_misses=tuple(map(named, near)))
