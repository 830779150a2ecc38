"""Mark the entities. In a language with no tagger, they are the citations."""

from collections.abc import Iterable

from subsumo import courts
from subsumo.entities import Ontology
from subsumo.messages import Message
from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources
from subsumo.records import Citation, Mention
from subsumo.registry.loading import load_tagger
from subsumo.text.language import NAMES, language_of

_CITED_ARTICLE = "wordnet_article_106392935"


def tag(draft: Draft, resources: Resources) -> None:
    text, jurisdiction = draft.text, courts.jurisdiction_of(draft.text)
    if tagger := resources.tagger or (jurisdiction and jurisdiction.tagger):
        [annotated] = load_tagger(tagger).tag([text], recall_bias=resources.options.recall_bias)
        draft.update(entities=annotated.entities)
        if resources.tagger is None and language_of(text) == "en":
            # The bundled English tagger marks roles, and seldom names. The Chinese one finds its people itself.
            from subsumo.entities.people.english import with_roles

            draft.update(entities=tuple(with_roles(text, annotated.entities)))
        draft.note(*annotated.warnings)
    else:
        draft.update(entities=_as_mentions(text, draft.analysis.citations or courts.find_citations(text)))
        draft.note(Message("no_tagger", language=NAMES[language_of(text) or "other"]))


def _as_mentions(text: str, citations: Iterable[Citation]) -> tuple[Mention, ...]:
    """The citations of a range of articles overlap, and become one mention."""
    spans: list[tuple[int, int]] = []
    for citation in citations:
        start, end = spans.pop() if spans and spans[-1][1] > citation.start else (citation.start, 0)
        spans.append((start, max(end, citation.end)))
    labels = Ontology.load().labels(_CITED_ARTICLE)
    return tuple(Mention(start=start, end=end, text=text[start:end], labels=dict(labels)) for start, end in spans)
