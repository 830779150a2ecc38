"""A user's cases and catalogue, checked and read once, as every method receives them."""

import hashlib
import json
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from subsumo._core.compute import Bools, Ints
from subsumo.articles.distant.citations import cited_cases
from subsumo.articles.drift.timeline import Timeline, warn_of_unread_dates
from subsumo.articles.features.vectoriser import Features, NgramVectoriser
from subsumo.articles.labels import Labels
from subsumo.embeddings.vectors import WordVectors
from subsumo.errors import InputError, LimitError, SubsumoWarning
from subsumo.formats.tables.labels import article_ids
from subsumo.messages import Message
from subsumo.records import Article, Case, Texts, texts_of
from subsumo.training.checkpoints import Checkpoints

FEWEST_CASES = 6
MOST_ARTICLES = 5_000
# A word must be in this many cases, or in one case of every `_CASES_PER_REQUIRED_CASE` where there are few.
_MIN_CASES, _CASES_PER_REQUIRED_CASE = 5, 50
_HELD_OUT_PARTS = 10


@dataclass(frozen=True)
class Examples:
    features: Sequence[Features]
    labels: Labels

    def __len__(self) -> int:
        return len(self.features)

    def __getitem__(self, wanted: Bools) -> "Examples":
        return Examples([self.features[row] for row in np.flatnonzero(wanted).tolist()], self.labels[wanted])

    @property
    def readings(self) -> Sequence[Features]:
        """The same as `features`."""
        return self.features

    @property
    def words(self) -> list[Ints]:
        return [features.words for features in self.features]


@dataclass(frozen=True)
class TrainingSet:
    """`examples` has a row for each of `cases`: the user's own, then `cited` judgments that their citations label, and
    then `written` examples from the catalogue. `timeline` orders the user's own, if they have dates.

    `descriptions` are the catalogue's other texts, each labelled with its article: wording, summary and phrases.
    """

    cases: Sequence[Case]
    catalogue: Sequence[Article]
    vectoriser: NgramVectoriser
    min_cases: int
    examples: Examples
    definitions: Sequence[Features]
    validation: Examples | None
    unlabelled: Sequence[Ints]
    embeddings: WordVectors | None = None
    checkpoints: Checkpoints = field(default_factory=Checkpoints)
    written: int = 0
    descriptions: Examples | None = None
    cited: int = 0
    timeline: Timeline | None = None

    @classmethod
    def of(
        cls,
        cases: Sequence[Case],
        catalogue: Sequence[Article],
        validation: Sequence[Case],
        unlabelled: Iterable[str],
        min_cases: int | None,
        core_articles: Collection[str] = (),
    ) -> Self:
        ids = [article.id for article in catalogue]
        written, described = list(_written_cases(catalogue, core_articles or ids)), list(_descriptions(catalogue))
        cases = _with_text(cases, len(written))
        _check_catalogue(ids)
        _check_labels([*cases, *written], set(ids))
        min_cases = min_cases or min(_MIN_CASES, 1 + len(cases) // _CASES_PER_REQUIRED_CASE)
        warn_of_unread_dates(cases)
        texts, timeline = list(unlabelled), Timeline.of(cases)
        cited = cited_cases(texts, cases, validation, ids)
        cases, definitions = [*cases, *cited.values()], [article.definition for article in catalogue]
        vectoriser, features, others = NgramVectoriser.learn(
            [case.text for case in cases],
            definitions,
            (text for place, text in enumerate(texts) if place not in cited),  # Or a party's name would count twice.
            min_cases,
            examples=[case.text for case in (*written, *described)],
            normalises=True,
        )
        cases = [*cases, *written]
        if not vectoriser.cases.any():
            raise InputError(Message("no_shared_words", min_cases=min_cases))
        held_out = Examples(vectoriser.read_all([case.text for case in validation]), Labels.of(validation, ids))
        return cls(
            cases=cases,
            catalogue=catalogue,
            vectoriser=vectoriser,
            min_cases=min_cases,
            examples=Examples(features[: len(cases)], Labels.of(cases, ids)),
            definitions=vectoriser.read_all(definitions),
            validation=held_out if validation else None,
            unlabelled=others,
            written=len(written),
            descriptions=Examples(features[len(cases) :], Labels.of(described, ids)) if described else None,
            cited=len(cited),
            timeline=timeline,
        )

    @property
    def is_written(self) -> Bools:
        """For each of `cases`, whether it is one of the catalogue's examples."""
        return np.arange(len(self.cases)) >= len(self.cases) - self.written

    @property
    def _is_cited(self) -> Bools:
        own = len(self.examples) - self.cited - self.written
        return np.repeat([False, True, False], [own, self.cited, self.written])

    @property
    def own_rows(self) -> Ints:
        """Those of the user's own cases. Scores on the others flatter, and count only if there are next to none."""
        own = len(self.examples) - self.cited - self.written
        return np.arange(own if own >= FEWEST_CASES else len(self.examples))

    @property
    def lexicon(self) -> NgramVectoriser:
        """The same as `vectoriser`."""
        return self.vectoriser

    def folds(self, count: int, seed: int) -> Ints:
        """A fold for each case. The `cited` ones are never scored, so they are not left to fill a fold alone."""
        labels, is_scored = self.examples.labels, ~self._is_cited
        folds = labels.folds(count, seed)
        if not np.isin(range(min(count, is_scored.sum())), folds[is_scored]).all():
            folds[is_scored] = labels[is_scored].folds(count, seed)
        return folds

    def split(self, seed: int) -> tuple[tuple[Examples, Examples], Ints]:
        """Examples to learn from and others to stop by, and the rows of a tenth of the cases.

        That tenth is held out unless there are validation cases.
        """
        is_held_out = (self.folds(_HELD_OUT_PARTS, seed) == 1) & ~self._is_cited
        own = self.examples[~is_held_out], self.examples[is_held_out]
        return (self.examples, self.validation) if self.validation else own, np.flatnonzero(is_held_out)

    def resuming_from(self, checkpoints: Checkpoints) -> Self:
        """With those of `checkpoints` that were made from these very inputs."""
        held_out = [*own.words, own.labels.applied, own.labels.known] if (own := self.validation) else []
        vectors = [self.embeddings.words, self.embeddings.vectors] if self.embeddings else []
        return replace(self, checkpoints=checkpoints.of(self.sha256()).of(*held_out).of(*self.unlabelled).of(*vectors))

    def sha256(self) -> str:
        """A hash of the cases and the catalogue, for the manifest."""
        digest = hashlib.sha256()
        for record in (*self.cases, *self.catalogue):
            digest.update(json.dumps(record.to_dict()).encode())
        return digest.hexdigest()


def as_cases(cases: Texts, labels: Iterable[object] | None) -> list[Case]:
    """From records, or as scikit-learn gives them: texts, and the article ids of each."""
    if labels is None:
        given = list(cases)
        labelled = [case for case in given if isinstance(case, Case)]
        if len(labelled) < len(given):
            raise InputError(Message("cases_expected"))
        return labelled
    texts, articles = list(texts_of(cases)), [article_ids(row) for row in labels]
    if len(texts) != len(articles):
        raise InputError(Message("labels_do_not_match", count=len(texts), articles=len(articles)))
    return [Case(id=n, text=text, articles=articles[n]) for n, text in enumerate(texts)]


def _written_cases(catalogue: Sequence[Article], core: Collection[str]) -> Iterator[Case]:
    """The catalogue's examples. One was written for a single article, so of those outside the core it says nothing."""
    others = tuple(article.id for article in catalogue if article.id not in core)
    for article in catalogue:
        for number, text in enumerate(article.examples, 1):
            yield Case(id=f"{article.id} example {number}", text=text, articles=(article.id,), unknown=others)


def _descriptions(catalogue: Sequence[Article]) -> Iterator[Case]:
    """Nothing for a catalogue of bare statute text, whose definitions are read whole."""
    if any(article.summary or article.examples or article.phrases for article in catalogue):
        for article in catalogue:
            texts = f"{article.title}\n{article.summary}", article.text, *article.phrases
            yield from (Case(id=article.id, text=text, articles=(article.id,)) for text in texts if text.strip())


def _with_text(cases: Sequence[Case], examples: int) -> list[Case]:
    if blank := [case.id for case in cases if not case.text.strip()]:
        warnings.warn(
            Message("blank_cases_skipped", count=len(blank), blank=_some(blank)), SubsumoWarning, stacklevel=4
        )
    usable = [case for case in cases if case.text.strip()]
    if len(usable) + examples < FEWEST_CASES:
        raise InputError(Message("too_few_cases", fewest_cases=FEWEST_CASES, count=len(usable)))
    return usable


def _check_catalogue(ids: Sequence[str]) -> None:
    if len(ids) < 2:
        raise InputError(Message("catalogue_too_small", count=len(ids)))
    if len(ids) > MOST_ARTICLES:
        raise LimitError(Message("catalogue_too_large", count=len(ids), limit=MOST_ARTICLES))
    if repeated := [article for article, count in Counter(ids).items() if count > 1]:
        raise InputError(Message("catalogue_repeats", repeated=_some(repeated)))


def _check_labels(cases: Sequence[Case], listed: set[str]) -> None:
    labels = Counter(article for case in cases for article in case.articles)
    outside = [article for article, _ in labels.most_common() if article not in listed]
    if len(outside) == len(labels):
        raise InputError(
            Message("no_label_in_catalogue", outside=_some(outside) or "no articles", listed=_some(sorted(listed)))
        )
    if outside:
        count = sum(labels[article] for article in outside)
        message = Message("labels_ignored", count=count, articles=len(outside), examples=_some(outside))
        warnings.warn(message, SubsumoWarning, stacklevel=4)


def _some(names: Sequence[object], most: int = 5) -> str:
    return ", ".join(map(str, names[:most])) + (" and others" if len(names) > most else "")
