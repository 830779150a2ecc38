"""List the articles that the text cites."""

from dataclasses import replace

from subsumo import courts
from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources


def cite(draft: Draft, resources: Resources) -> None:
    citations = courts.find_citations(draft.text)
    if judgment := draft.analysis.judgment:
        citations = [replace(citation, section=judgment.section_at(citation.start)) for citation in citations]
    draft.update(citations=tuple(citations))
