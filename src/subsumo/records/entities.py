"""Entities in a text."""

from dataclasses import dataclass, field
from typing import Any

from subsumo.records.base import Record
from subsumo.records.documents import Document


@dataclass(frozen=True, kw_only=True)
class Mention(Record):
    """An entity in a text.

    Args:
        start: The offset of its first character, in code points.
        end: The offset after its last.
        text: The text between the two.
        score: The mean probability that its tokens are in an entity of this kind. It is 1 in a corpus.
        labels: Its class at each level, or under "label" in a flat scheme.

    Example:
        >>> Mention(start=4, end=9, text="judge", labels={"nerc": "Person"}).labels["nerc"]
        'Person'
    """

    start: int
    end: int
    text: str
    score: float = 1.0
    labels: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class PersonMention(Mention):
    """A mention of a named person. Its class is the role that the document gives that person.

    Attributes:
        name: The person's full name. It is the same for a short form or an alias.
        role: The text's own word for the role, such as 被告人 or "applicant". It is empty if the text gives none.

    Example:
        >>> doe = PersonMention(start=3, end=6, text="Doe", labels={"nerc": "Person"}, name="Jo Doe", role="applicant")
        >>> doe.text, doe.name
        ('Doe', 'Jo Doe')
    """

    name: str
    role: str = ""


@dataclass(frozen=True, kw_only=True)
class Annotated(Document):
    """A text and its entities, from a corpus or from a tagger.

    Args:
        id: The text's id.
        text: The text.
        entities: Its mentions.
        tokens: The offsets of a corpus's own tokens, if it has any.
        distant: Whether it was labelled by links or by matching titles, and so has entities that are not marked.
        warnings: A tagger's reasons to doubt the entities.

    Example:
        >>> judge = Mention(start=4, end=9, text="judge", labels={"label": "ROLE"})
        >>> Annotated(id=1, text="The judge rose.", entities=(judge,)).to_dict()["entities"]
        [{'start': 4, 'end': 9, 'text': 'judge', 'score': 1.0, 'labels': {'label': 'ROLE'}}]
    """

    entities: tuple[Mention, ...] = ()
    tokens: tuple[tuple[int, int], ...] = field(default=(), compare=False, repr=False)
    distant: bool = False
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The row that `entities predict` writes.

        Returns:
            A JSON object with the id, the text and the entities, and with "distant" and "warnings" where they are set.

        Example:
            >>> Annotated(id=1, text="No entities here.", distant=True).to_dict()
            {'id': 1, 'text': 'No entities here.', 'entities': [], 'distant': True}
        """
        row = {"id": self.id, "text": self.text, "entities": [dict(vars(entity)) for entity in self.entities]}
        return row | {name: value for name in ("distant", "warnings") if (value := getattr(self, name))}
