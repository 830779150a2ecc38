"""The labels that a tagger gives: the ontology's, down to one level, or a corpus's own flat ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from subsumo.entities.ontology.classes import FLAT, LEVELS, Lineage, Ontology
from subsumo.errors import InputError, OptionError
from subsumo.messages import Message
from subsumo.records import Annotated, Mention

# Many flat schemes have these two labels, so a corpus with no others is not taken to use the NERC level.
_GENERIC_LABELS = {"Person", "Organization"}


@dataclass(frozen=True)
class Scheme:
    """`levels` are the keys of a mention's labels, coarsest first. A flat scheme has no ontology."""

    levels: tuple[str, ...]
    ontology: Ontology | None = None

    @classmethod
    def of(cls, corpus: Sequence[Annotated], ontology: Ontology | None = None, level: str | None = None) -> Self:
        """The scheme of `corpus`, down to `level` or to the finest that all its entities have."""
        ontology = ontology or Ontology.load()
        finest = {_finest(mention) for document in corpus for mention in document.entities}
        if level == FLAT or (level is None and _is_flat(finest, ontology)):
            return cls((FLAT,))
        whole = cls(LEVELS, ontology)
        depth = min((len(whole.lineage(document, m)) for document in corpus for m in document.entities), default=1)
        if level and LEVELS.index(level) >= depth:
            raise OptionError(Message("level_too_fine", level=level, levels=LEVELS[depth - 1]))
        return cls(LEVELS[: LEVELS.index(level) + 1 if level else depth], ontology)

    def lineage(self, document: Annotated, mention: Mention) -> Lineage:
        """The mention's class at each of `levels` that it has."""
        level, name = _finest(mention)
        if self.ontology is None:
            return (name,)
        if not (lineage := self.ontology.lineage(name, level if level in LEVELS else None)):
            raise InputError(
                Message("unknown_class", id=document.id, name=name, text=repr(mention.text)[:40], flat=FLAT)
            )
        for level, ancestor in zip(LEVELS, lineage, strict=False):
            if mention.labels.get(level, ancestor) != ancestor and level != _finest(mention)[0]:
                raise InputError(
                    Message(
                        "class_under_other_parent",
                        id=document.id,
                        name=name,
                        ancestor=ancestor,
                        mention=mention.labels[level],
                    )
                )
        return lineage[: len(self.levels)]

    def labels(self, lineage: Lineage) -> dict[str, str]:
        return dict(zip(self.levels, lineage, strict=True))

    def completed(self, document: Annotated) -> Annotated:
        """The document with each entity labelled at every level."""
        entities = (replace(m, labels=self.labels(self.lineage(document, m))) for m in document.entities)
        return replace(document, entities=tuple(entities))

    def to_json(self) -> dict[str, Any]:
        table = self.ontology and {
            "classes": list(map(list, self.ontology.classes)),
            "spellings": self.ontology.spellings,
        }
        return {"levels": self.levels, "ontology": table}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        table = stored["ontology"]
        return cls(tuple(stored["levels"]), table and Ontology(list(map(tuple, table["classes"])), table["spellings"]))


def _finest(mention: Mention) -> tuple[str, str]:
    level = next((level for level in reversed(LEVELS) if level in mention.labels), None) or [*mention.labels][-1]
    return level, mention.labels[level]


def _is_flat(finest: set[tuple[str, str]], ontology: Ontology) -> bool:
    """Whether a corpus's labels are a scheme of its own, and not the ontology's classes.

    One YAGO class shows that it uses the ontology. Plain labels, such as Crime, may match by chance, so all must match.
    """
    if any(level in LEVELS or ontology.lineage(name, LEVELS[-1]) for level, name in finest):
        return False
    names = {name for _, name in finest}
    return names <= _GENERIC_LABELS or not all(map(ontology.lineage, names))
