"""A judgment's facts as one text, with the place that each sentence came from."""

from collections.abc import Iterable
from typing import NamedTuple

from subsumo.records import Judgment
from subsumo.text import Span, sentences
from subsumo.text.splitter import LINE_BREAK


class Facts(NamedTuple):
    """`text` is what a model reads of `source`, and `spans` are as `Judgment.fact_spans`."""

    source: str
    text: str
    spans: tuple[tuple[int, int, int], ...]

    @classmethod
    def whole(cls, text: str) -> "Facts":
        """For a text that is facts alone."""
        return cls(text, text, tuple((start, end, start) for start, end, _ in sentences(text)))


def facts_or_text(judgment: Judgment | None, text: str) -> str:
    """What is kept of a labelled text: a judgment's facts, or all of it where none were found."""
    return judgment.facts if judgment and judgment.facts else text


def joined_facts(judgment: str, kept: Iterable[Span], space: str) -> Facts:
    """Each of `kept` has a sentence's offsets in `judgment`, and what is left of its text. Paragraphs stay apart."""
    pieces, spans, length = [], list[tuple[int, int, int]](), 0
    for start, end, text in kept:
        if text := text.strip():
            gap = "" if not spans else "\n" if LINE_BREAK.search(judgment, spans[-1][1], start) else space
            pieces += [gap, text]
            spans.append((start, end, length + len(gap)))
            length += len(gap) + len(text)
    return Facts(judgment, "".join(pieces), tuple(spans))
