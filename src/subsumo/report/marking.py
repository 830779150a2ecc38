"""An analysed text cut into pieces at every mark's edges, so that a page needs no offsets to show them.

That keeps highlights right in JavaScript, which counts some characters twice.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from subsumo.records import Analysis, Applied, Citation, Finding, Mention
from subsumo.text.splitter import LINE

_Kind = Literal["evidence", "keyword", "entity", "citation", "aside"]


class Piece(NamedTuple):
    """`evidence` and `keywords` number the articles for which it is so. An `aside` is a part that no model read.

    `opens` names the section of a judgment of which it is the first piece.
    """

    start: int
    text: str
    evidence: list[int]
    keywords: list[int]
    entity: Mention | None
    citation: Citation | None
    is_aside: bool
    opens: str = ""

    @property
    def ends_entity(self) -> bool:
        return self.entity is not None and self.entity.end <= self.start + len(self.text)


def paragraphs(analysis: Analysis, articles: Sequence[Finding | Applied]) -> Iterator[list[Piece]]:
    """Each line of the text that is not blank, as pieces."""
    changes: dict[int, list[tuple[_Kind, int, int]]] = defaultdict(list)
    for kind, number, start, end in _marks(analysis, articles):
        changes[start].append((kind, number, 1))
        changes[end].append((kind, number, -1))
    line_ends = {line.start(): line.end() for line in LINE.finditer(analysis.text) if line[0].strip()}
    active: dict[_Kind, Counter[int]] = defaultdict(Counter)
    sections = {section.start: section.name for section in analysis.judgment.sections} if analysis.judgment else {}
    pieces, line_end, opens = [], 0, ""
    for start, end in pairwise(sorted({*changes, *sections, *line_ends, *line_ends.values()})):
        opens = sections.get(start, opens)
        for kind, number, step in changes.get(start, ()):
            active[kind][number] += step
            if not active[kind][number]:
                del active[kind][number]
        if start < (line_end := line_ends.get(start, line_end)):
            entity = next((analysis.entities[number] for number in active["entity"]), None)
            citation = next((analysis.citations[number] for number in active["citation"]), None)
            marked = sorted(active["evidence"]), sorted(active["keyword"])
            is_aside = bool(active["aside"])
            pieces.append(Piece(start, analysis.text[start:end], *marked, entity, citation, is_aside, opens))
            opens = ""
        if end == line_end and pieces:
            yield pieces
            pieces = []


def _marks(analysis: Analysis, articles: Sequence[Finding | Applied]) -> Iterator[tuple[_Kind, int, int, int]]:
    for number, article in enumerate(articles):
        for evidence in (evidence for evidence in article.evidence if evidence.weight > 0):
            yield "evidence", number, evidence.start, evidence.end
            yield from (("keyword", number, word.start, word.end) for word in evidence.keywords)
    yield from (("entity", number, found.start, found.end) for number, found in enumerate(analysis.entities))
    yield from (("citation", number, found.start, found.end) for number, found in enumerate(analysis.citations))
    if analysis.judgment:
        edges = [0, *(edge for span in analysis.judgment.fact_spans for edge in span[:2]), len(analysis.text)]
        gaps = zip(edges[::2], edges[1::2], strict=True)
        yield from (("aside", 0, start, end) for start, end in gaps if analysis.text[start:end].strip())
