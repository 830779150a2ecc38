"""A corpus as every tagger receives it: tokens, each with its class."""

import hashlib
import json
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from subsumo._core.compute import Bools, Ints
from subsumo.embeddings.vectors import WordVectors
from subsumo.entities.ontology.classes import Lineage
from subsumo.entities.ontology.scheme import Scheme
from subsumo.entities.tokens import PLACEHOLDER, Tokens, lines_of
from subsumo.errors import InputError, LimitError, SubsumoWarning
from subsumo.messages import Message
from subsumo.records import Annotated, Texts
from subsumo.training.checkpoints import Checkpoints

MOST_CLASSES = 1_000  # Every token gets a score for each class, so this bounds the memory.
OUTSIDE = 0
_VALIDATION_SHARE = 0.1  # As in the paper.


@dataclass(frozen=True)
class Examples:
    """A training corpus, token by token.

    Attributes:
        placeholders: Whether the corpus has MIREL's placeholders, such as MONEY_EXP.
        texts: For each line, the number of its text.
        labels: For each token, 0 outside any entity, and n + 1 in one of `classes[n]`.
        begins: Whether each token starts an entity.
        distant: Whether each token is from a distantly labelled text.
        counted: Whether each token is trained on. Subsampling leaves out some distant tokens that are O.
    """

    scheme: Scheme
    classes: list[Lineage]
    placeholders: bool
    tokens: Tokens
    texts: Ints
    labels: Ints
    begins: Bools
    distant: Bools
    counted: Bools
    unlabelled: Texts = ()
    embeddings: WordVectors | None = None
    checkpoints: Checkpoints = field(default_factory=Checkpoints)

    @classmethod
    def of(cls, corpus: Sequence[Annotated], scheme: Scheme, seed: int) -> Self:
        classes = sorted({scheme.lineage(document, mention) for document in corpus for mention in document.entities})
        if len(classes) > MOST_CLASSES:
            raise LimitError(Message("too_many_classes", count=len(classes), limit=MOST_CLASSES))
        numbers = {lineage: number for number, lineage in enumerate(classes, 1)}
        placeholders = any(PLACEHOLDER.search(document.text) for document in corpus)
        words, texts, labelled, overlapping = [], [], [np.zeros((2, 0), np.int64)], 0
        for number, document in enumerate(corpus):
            lines = list(lines_of(document.text, number, placeholders=placeholders))
            words += [line.words for line in lines]
            texts += [number] * len(lines)
            starts, ends = np.array([span for line in lines for span in line.spans], np.int64).reshape(-1, 2).T
            labelled.append(np.zeros((2, len(starts)), np.int64))
            for mention in sorted(document.entities, key=lambda mention: mention.start - mention.end):
                inside = labelled[-1][:, ends.searchsorted(mention.start, "right") : starts.searchsorted(mention.end)]
                if inside.any():
                    overlapping += 1
                else:
                    inside[0], inside[1, :1] = numbers[scheme.lineage(document, mention)], True
        if overlapping:
            message = Message("entities_overlap", count=overlapping)
            warnings.warn(message, SubsumoWarning, stacklevel=3)
        labels, begins = np.concatenate(labelled, axis=1)
        if not labels.any():
            raise InputError(Message("no_entities"))
        tokens = Tokens.of(words)
        distant = np.array([document.distant for document in corpus])[texts][tokens.lines]
        begins = (begins > 0) | (tokens.firsts & (labels != OUTSIDE))
        counted = _subsampled(labels, distant, np.random.default_rng(seed))
        return cls(scheme, classes, placeholders, tokens, np.array(texts), labels, begins, distant, counted)

    @property
    def ends(self) -> Bools:
        return np.asarray((self.labels != OUTSIDE) & np.append(self.begins[1:] | (self.labels[1:] == OUTSIDE), True))

    def held_out(self, seed: int) -> Bools:
        """The tokens of a tenth of the lines."""
        count = len(self.texts)
        return np.asarray(
            np.random.default_rng(seed).permutation(count)[self.tokens.lines] < int(_VALIDATION_SHARE * count)
        )

    def sha256(self) -> str:
        digest = hashlib.sha256(json.dumps([self.classes, self.tokens.words]).encode())
        for array in (self.tokens.ids, self.tokens.bounds, self.labels, self.begins):
            digest.update(array.astype("<i8").tobytes())
        return digest.hexdigest()


def _subsampled(labels: Ints, distant: Bools, random: np.random.Generator) -> Bools:
    """As in the paper's §3.1, O makes up at most half of the distantly labelled tokens."""
    outside = random.permutation(np.flatnonzero(distant & (labels == OUTSIDE)))
    counted = np.ones(len(labels), bool)
    counted[outside[distant.sum() - len(outside) :]] = False
    return counted
