"""An anonymised copy in pieces, each of which a click hides or restores."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from subsumo.anonymization import anonymize
from subsumo.text.tokenizer import tokens
from subsumo.workspace.work import Work


class Piece(NamedTuple):
    """`shown` is what the copy has, and `original` what the case has. A gap is a space or punctuation."""

    kind: Literal["hidden", "restored", "word", "gap"]
    shown: str
    original: str = ""


def anonymized(text: str, work: Work) -> tuple[str, list[Piece]]:
    """The copy, and the same in pieces."""
    copy, pieces, at = anonymize(text, level=work.level, hide=work.hide, keep=work.keep), list[Piece](), 0
    for replaced in copy.replacements:
        pieces += _left_alone(text[at : replaced.start], work.keep)
        pieces.append(Piece("hidden", replaced.replacement, text[replaced.start : replaced.end]))
        at = replaced.end
    return copy.text, [*pieces, *_left_alone(text[at:], work.keep)]


def _left_alone(text: str, keep: tuple[str, ...]) -> Iterator[Piece]:
    kept = "|".join(map(re.escape, sorted(filter(None, keep), key=len, reverse=True)))
    for number, part in enumerate(re.split(f"({kept})", text) if kept else [text]):
        yield from [Piece("restored", part, part)] if number % 2 else _words(part)


def _words(text: str) -> Iterator[Piece]:
    at = 0
    for start, end, _ in tokens(text):
        if text[start].isalnum():
            yield Piece("gap", text[at:start])
            yield Piece("word", text[start:end])
            at = end
    yield Piece("gap", text[at:])
