"""What every tagger does, whatever its method."""

import math
from abc import abstractmethod
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, tee
from typing import ClassVar, NamedTuple, Self

import numpy as np

from subsumo import progress
from subsumo._core import blas
from subsumo._core.compute import Arrays, Bools, Floats, Ints, batched, is_full, streamed
from subsumo._core.references import expect_long_work
from subsumo.embeddings.vectors import WordVectors
from subsumo.entities.card import tagger_card
from subsumo.entities.examples import OUTSIDE, Examples
from subsumo.entities.metrics import EntityEvaluation, score
from subsumo.entities.ontology.classes import FLAT, LEVELS, Lineage, Ontology
from subsumo.entities.ontology.scheme import Scheme
from subsumo.entities.tokens import Batch, Tokens, batches_of
from subsumo.errors import InputError, OptionError
from subsumo.messages import Message
from subsumo.records import Annotated, Document, Mention, Texts, texts_of
from subsumo.storage import folders
from subsumo.storage.arrays import nested, unnested
from subsumo.storage.card import Card
from subsumo.storage.model import StoredModel
from subsumo.text.language import NAMES, Language, language_of, named
from subsumo.training.checkpoints import Checkpoints

# No tuning is recorded for the values below.
_BATCH_TEXTS = 256  # How far `tag` reads ahead of its output, in texts.
_BATCH_CHARACTERS = 200_000  # The same in characters.
_LANGUAGE_SHARE = 0.02  # A tagger knows each language that makes up this much of its corpus.
_SHORTEST_TO_WARN = 300  # In characters. A shorter text is too easily misjudged to warn of its language.


class Found(NamedTuple):
    """An entity as tokens `first:last`."""

    first: int
    last: int
    lineage: Lineage
    score: float


@dataclass(kw_only=True, eq=False)
class Tagger(StoredModel):
    """The base of every entity tagger. It follows scikit-learn: options in the constructor, then `fit` and `predict`.

    Args:
        level: The finest level to learn: "nerc", "lkif" or "yago"; or "label" to force a flat scheme. By default, the
            finest that the corpus has.

    Example:
        >>> tagger = subsumo.load("legal-en")
        >>> isinstance(tagger, Tagger), tagger.kind
        (True, 'entities')
    """

    kind: ClassVar[str] = "entities"
    takes: ClassVar[tuple[str, ...]] = ()  # Which of `fit`'s "unlabelled" and "embeddings" the method can use.

    level: str | None = None

    @abstractmethod
    def _fit(self, examples: Examples) -> Arrays:
        """Learn, and return what `_restore` takes."""

    @abstractmethod
    def _restore(self, arrays: Arrays) -> None:
        """Get ready to predict, from the arrays that `_fit` returned."""

    @abstractmethod
    def _probabilities(self, tokens: Tokens) -> Floats:
        """A row a token, and a column for each of `classes_`."""

    def _find(self, tokens: Tokens, recall_bias: float) -> Iterable[Found]:
        """Decode the entities. By default, as in the paper, an entity is a run of tokens of one class."""
        probabilities = self._probabilities(tokens)
        labels = (probabilities * np.exp(recall_bias * (np.arange(len(self.classes_)) > 0))).argmax(1)
        return self._runs(labels, tokens.firsts, probabilities)

    def _completed(self, text: str, found: list[Mention], recall_bias: float) -> list[Mention]:
        """A hook to add or relabel mentions once the whole text is tagged."""
        return found

    def _runs(self, labels: Ints, begins: Bools, probabilities: Floats) -> Iterator[Found]:
        """Each run of one label as an entity, scored by its mean probability. `begins` forces a new run."""
        firsts = np.flatnonzero(begins | (np.diff(labels, prepend=-1) != 0))
        sizes = np.diff(firsts, append=len(labels))
        scores = np.add.reduceat(probabilities[np.arange(len(labels)), labels], firsts) / sizes
        for first, size, label, mean in zip(
            *(a.tolist() for a in (firsts, sizes, labels[firsts], scores)), strict=True
        ):
            if label != OUTSIDE:
                yield Found(first, first + size, self.lineages_[label - 1], mean)

    def check_options(self) -> None:
        super().check_options()
        self._require(
            "level", self.level in (None, *LEVELS, FLAT), Message("rule.level", levels=", ".join(LEVELS), flat=FLAT)
        )

    def fit(
        self,
        corpus: Iterable[Annotated],
        *,
        ontology: Ontology | None = None,
        validation: Iterable[Annotated] = (),
        unlabelled: Texts = (),
        embeddings: WordVectors | None = None,
        checkpoints: Checkpoints | None = None,
    ) -> Self:
        """Learn from annotated texts. If it fails or is interrupted, the tagger stays as it was.

        Args:
            corpus: Annotated texts, such as `subsumo.read_corpus` gives.
            ontology: The table of classes. By default, Subsumo's. Labels that are not in it make a flat scheme.
            validation: Annotated texts that are scored for the model card.
            unlabelled: Plain texts for the teacher to label. Only `Distilled` takes them.
            embeddings: Word vectors. Only `Distilled` and `MLP` take them.
            checkpoints: Where to save progress, so that the same call resumes an interrupted training.

        Returns:
            This tagger.

        Example:
            >>> from subsumo.entities import KNN
            >>> judge = subsumo.Mention(start=4, end=9, text="judge", labels={"label": "ROLE"})
            >>> KNN().fit([subsumo.Annotated(id=1, text="The judge rose.", entities=(judge,))]).classes_
            ['O', 'ROLE']
        """
        self.check_options()
        for name, given in {"unlabelled": unlabelled, "embeddings": embeddings}.items():
            if given and name not in self.takes:
                raise OptionError(Message("input_unused", method=self.method, name=name))
        corpus, validation = list(corpus), list(validation)
        if not all(isinstance(document, Annotated) for document in corpus):
            raise InputError(Message("annotated_expected"))
        examples = Examples.of(corpus, Scheme.of(corpus, ontology, self.level), self.seed)
        if checkpoints:
            vectors = [embeddings.words, embeddings.vectors] if embeddings else []
            inputs = self.method, self.get_params(), examples.sha256(), examples.texts, examples.counted, *vectors
            examples = replace(examples, checkpoints=checkpoints.of(*inputs))
        examples = replace(examples, unlabelled=unlabelled, embeddings=embeddings)
        return self._fitted(lambda tagger: tagger._learn(examples, validation))

    def _learn(self, examples: Examples, validation: Sequence[Annotated]) -> None:
        self.scheme_, self.lineages_ = examples.scheme, examples.classes
        self.placeholders_, self.languages_ = examples.placeholders, _languages(examples.tokens)
        self.training_ = {
            "tokens": len(examples.tokens),
            "entities": int(examples.begins.sum()),
            "sha256": examples.sha256(),
        }
        self._arrays = self._fit(examples)
        self._restore(self._arrays)
        self.validation_ = self.evaluate(validation).headline() if validation else {}

    @property
    def classes_(self) -> list[str]:
        """O and the classes that were learned, in the order of `predict_proba`'s columns."""
        self._check_trained()
        return ["O", *(lineage[-1] for lineage in self.lineages_)]

    def predict(self, texts: Texts, *, recall_bias: float = 0.0) -> list[list[Mention]]:
        """Find the entities in some texts.

        Args:
            texts: Strings or documents.
            recall_bias: As for `tag`.

        Returns:
            Each text's mentions, in order. They never overlap.

        Example:
            >>> [mentions] = subsumo.load("legal-en").predict(["The applicant left."])
            >>> [mention.labels["nerc"] for mention in mentions]
            ['Person']
        """
        return [list(annotated.entities) for annotated in self.tag(texts, recall_bias=recall_bias)]

    def predict_proba(self, texts: Texts) -> list[Floats]:
        """Each token's probability of being in an entity of each class.

        Args:
            texts: Strings or documents.

        Returns:
            For each text, an array of shape (tokens, classes). The columns are those of `classes_`.

        Example:
            >>> tagger = subsumo.load("legal-en")
            >>> tagger.predict_proba(["The applicant left."])[0].shape == (4, len(tagger.classes_))
            True
        """
        nothing = np.zeros((0, len(self.classes_)), np.float32)
        return [
            np.concatenate([nothing, *(self._probabilities(tokens) for tokens, _ in self._batches(text))])
            for text in texts_of(texts)
        ]

    def tag(self, texts: Texts, *, recall_bias: float = 0.0) -> Iterator[Annotated]:
        """Tag a stream of texts, without holding them all.

        Args:
            texts: Strings or documents. A string's id is its position.
            recall_bias: Is added to the log-odds of an entity: above 0 finds more, and below 0 only the surer. It must
                be between -20 and 20.

        Yields:
            Each text with its entities and any warning. A text that the tagger refuses has a warning and no entities.

        Example:
            >>> [(row.id, row.warnings) for row in subsumo.load("legal-en").tag(["The applicant left.", ""])]
            [(0, ()), (1, ('No text.',))]
        """
        self._check_trained()
        if not abs(recall_bias) <= 20:
            raise OptionError(Message("recall_bias_out_of_range", recall_bias=repr(recall_bias)))
        given, named = tee(texts) if not isinstance(texts, str) else (texts, texts)
        names = (text.id if isinstance(text, Document) else number for number, text in enumerate(named))
        for batch in batched(texts_of(given), _BATCH_TEXTS, _BATCH_CHARACTERS):
            if is_full(batch, _BATCH_TEXTS, _BATCH_CHARACTERS):
                expect_long_work()
            warnings = [self._warning(text) for text in batch]
            entities = self._entities({n: text for n, text in enumerate(batch) if not warnings[n][1]}, recall_bias)
            for number, (text, (warning, is_refused)) in enumerate(zip(batch, warnings, strict=True)):
                found = () if is_refused else tuple(self._completed(text, entities[number], recall_bias))
                yield Annotated(id=next(names), text=text, entities=found, warnings=(warning,) if warning else ())

    @blas.on_one_thread
    def _entities(self, texts: dict[int, str], recall_bias: float) -> dict[int, list[Mention]]:
        def find(batch: Batch) -> list[tuple[int, int, Found]]:
            found = list(self._find(batch.tokens, recall_bias))
            starts, ends = batch.spans[[own.first for own in found], 0], batch.spans[[own.last - 1 for own in found], 1]
            return list(zip(starts.tolist(), ends.tolist(), found, strict=True))

        # As lines of one text, short texts share a batch.
        whole, offsets = "\n".join(texts.values()), list(accumulate((len(t) + 1 for t in texts.values()), initial=0))
        entities: list[list[Mention]] = [[] for _ in texts]
        labels_of = cache(self.scheme_.labels)
        for found in streamed(find, self._batches(whole)):
            for start, end, (_, _, lineage, sure) in found:
                offset = offsets[number := bisect_right(offsets, start) - 1]
                labels, text = labels_of(lineage).copy(), whole[start:end]
                entities[number].append(
                    Mention(start=start - offset, end=end - offset, text=text, score=round(sure, 3), labels=labels)
                )
        return dict(zip(texts, entities, strict=True))

    def refusal(self, text: str) -> str:
        """Why a text cannot be tagged.

        Args:
            text: Any text.

        Returns:
            A message if it is blank or in a script that the tagger did not learn, and otherwise "".

        Example:
            >>> subsumo.load("legal-en").refusal("被告人窃取现金。").code
            'tagger_language'
        """
        warning, is_refused = self._warning(text)
        return warning if is_refused else ""

    def evaluate(self, corpus: Iterable[Annotated], *, recall_bias: float = 0.0) -> EntityEvaluation:
        """Tag a corpus's plain text, and score the result against its annotation.

        Args:
            corpus: Annotated texts.
            recall_bias: As for `tag`.

        Returns:
            The scores at each level that both the tagger and the corpus have.

        Example:
            >>> judge = subsumo.Mention(start=4, end=9, text="judge", labels={"nerc": "Person"})
            >>> gold = [subsumo.Annotated(id=1, text="The judge rose.", entities=(judge,))]
            >>> list(subsumo.load("legal-en").evaluate(gold).headline())
            ['nerc']
        """
        gold = list(corpus)
        return score(gold, list(self.tag(progress.tracked("Tagging", gold), recall_bias=recall_bias)), self.scheme_)

    def score(self, corpus: Iterable[Annotated]) -> float:
        """The one figure that scikit-learn's searches maximise.

        Args:
            corpus: Annotated texts.

        Returns:
            Exact-span F1 at the finest level.

        Example:
            >>> from subsumo.entities import KNN
            >>> judge = subsumo.Mention(start=4, end=9, text="judge", labels={"label": "ROLE"})
            >>> corpus = [subsumo.Annotated(id=1, text="The judge rose.", entities=(judge,))]
            >>> KNN(neighbours=1).fit(corpus).score(corpus)
            1.0
        """
        return self.evaluate(corpus).levels[-1].span_f1

    def _manifest(self) -> folders.Manifest:
        return {
            "scope": {"languages": self.languages_, "placeholders": self.placeholders_},
            "training": self.training_,
            "validation": self.validation_,
            "classes": self.lineages_,
            "scheme": self.scheme_.to_json(),
        }

    def _all_arrays(self) -> Arrays:
        return {"classes": np.array([len(self.lineages_)]), **nested(method=self._arrays)}

    def _load(self, manifest: folders.Manifest, arrays: Arrays) -> None:
        self.scheme_, self.lineages_ = Scheme.from_json(manifest["scheme"]), list(map(tuple, manifest["classes"]))
        if arrays["classes"] != len(self.lineages_):
            raise ValueError("the weights are for another number of classes")
        self.languages_, self.placeholders_ = manifest["scope"]["languages"], manifest["scope"]["placeholders"]
        self._arrays = unnested(arrays, "method")
        self._restore(self._arrays)

    def _card(self, manifest: folders.Manifest) -> Card:
        return tagger_card(manifest)

    def _batches(self, text: str) -> Iterator[Batch]:
        return batches_of(text, placeholders=self.placeholders_)

    def _warning(self, text: str) -> tuple[str, bool]:
        """A warning or "", and whether the text is refused.

        Only Chinese is told from other languages surely enough to refuse a text. Any other mismatch is a warning.
        """
        if not text.strip():
            return Message("no_text"), True
        language = language_of(text)
        if language is None or language in self.languages_:
            return "", False
        is_refused = language == "zh" or self.languages_ == ["zh"]
        if is_refused or len(text) > _SHORTEST_TO_WARN:
            return Message("tagger_language", language=NAMES[language], learned=named(self.languages_)), is_refused
        return "", False


def _languages(tokens: Tokens) -> list[Language]:
    """The corpus's languages, commonest first, judged from up to 200 evenly spaced samples of 200 tokens."""
    step = 200
    samples = (
        tokens.ids[start : start + step] for start in range(0, len(tokens), max(step, math.ceil(len(tokens) / 200)))
    )
    found = Counter(language_of(" ".join(tokens.words[id_] for id_ in sample)) or "other" for sample in samples)
    return [language for language, count in found.most_common() if count >= _LANGUAGE_SHARE * found.total()]
