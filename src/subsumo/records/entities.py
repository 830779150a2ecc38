"""Entities in a text."""

from dataclasses import dataclass, field
from typing import Any

from subsumo.records.base import Record
from subsumo.records.documents import Document


@dataclass(frozen=True, kw_only=True)
class Mention(Record):
    """An entity in a text. `labels` has its class at each level, or under "label" in a flat scheme."""

    start: int
    end: int
    text: str
    score: float = 1.0
    labels: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Annotated(Document):
    """A text and its entities, from a corpus or from a tagger.

    `tokens` are the spans of a corpus's own tokens, if it has any. A `distant` text was labelled by links or by
    matching titles, so it has entities that are not marked.
    """

    entities: tuple[Mention, ...] = ()
    tokens: tuple[tuple[int, int], ...] = field(default=(), compare=False, repr=False)
    distant: bool = False
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        row = {"id": self.id, "text": self.text, "entities": [dict(vars(entity)) for entity in self.entities]}
        return row | {name: value for name in ("distant", "warnings") if (value := getattr(self, name))}
