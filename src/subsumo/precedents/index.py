"""A user's decided cases, stored so that the closest to a new one can be found."""

import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from subsumo import courts, progress
from subsumo._core.compute import Floats, batched
from subsumo.articles.model import ArticleModel
from subsumo.courts.facts import facts_or_text
from subsumo.courts.outcomes import outcome_of
from subsumo.errors import InputError, LanguageError, OptionError, SubsumoWarning
from subsumo.messages import Message, at
from subsumo.precedents.database import Database, IndexedModel, damaged, opened
from subsumo.precedents.ranking import Ranking
from subsumo.precedents.term_vectors import Entries, entries, term_vector
from subsumo.records import Case, DecidedCase, Precedent, Prediction
from subsumo.text import language_of

MOST_SIMILAR = 100
OTHER_MODEL = Message("index_of_other_model")
OTHER_CASES = Message("index_of_other_language")  # Or of another type. Programs compare the code, so it stays.

_BATCH_CASES, _BATCH_CHARACTERS = 256, 2_000_000
_NEGLIGIBLE = 0.01


class Additions(NamedTuple):
    """`replaced` took the place of cases with the same ids, and `cases` is how many the index now has."""

    added: int
    replaced: int
    skipped: int
    cases: int


class Index:
    """Decided cases in one file, which any number of threads may search.

    Args:
        path: The file, which `add` creates.

    Example:
        >>> index, model = Index("cases.db"), subsumo.load("echr")
        >>> _ = index.add([Case(id="a", text="The guards beat the applicant.", articles=["3"])], model)
        >>> len(index), index.model_name
        (1, 'echr')
    """

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        self._lock = threading.Lock()
        self._held: tuple[tuple[int, int], Ranking] | None = None

    def __len__(self) -> int:
        with opened(self.path) as database:
            return len(database.numbers())

    @property
    def model_name(self) -> str:
        """The bundled name or the folder of the model that it was made with, or "" if that was not saved."""
        with self._reading() as (_, indexed_model):
            return indexed_model.name

    def check(self) -> None:
        """Read it now, so that a missing or damaged index is noticed before the first search.

        Example:
            >>> Index("missing.db").check()
            Traceback (most recent call last):
            subsumo.errors...missing.db...
        """
        with self._reading() as (database, indexed_model):
            self._ranking(database, indexed_model)

    def sha256(self) -> str:
        """A hash of its content.

        Returns:
            Hexadecimal digits, which change with any case in it.

        Example:
            >>> index, model = Index("cases.db"), subsumo.load("echr")
            >>> _ = index.add([Case(id="a", text="The guards beat the applicant.", articles=["3"])], model)
            >>> len(index.sha256())
            64
        """
        with self._reading() as (database, _):
            return database.sha256()

    def fits(self, model: ArticleModel) -> bool:
        """Whether it was made with this very model.

        Args:
            model: An article model.

        Returns:
            True if its fingerprint is the one in the index.

        Example:
            >>> index, model = Index("cases.db"), subsumo.load("echr")
            >>> _ = index.add([Case(id="a", text="The guards beat the applicant.", articles=["3"])], model)
            >>> index.fits(model)
            True
        """
        with self._reading() as (_, indexed_model):
            return indexed_model.fingerprint == model.fingerprint_

    def add(self, cases: Iterable[Case], model: ArticleModel) -> Additions:
        """Store cases: all of them, or after an error none.

        Args:
            cases: Decided cases. One replaces an earlier case of its id, and one that the model cannot read is skipped.
            model: The model that reads them. If it is a new one, it reads the earlier cases again too.

        Returns:
            How many were added, replaced and skipped, and how many the index now has.

        Example:
            >>> case = Case(id="a", text="The guards beat the applicant.", articles=["3"])
            >>> Index("cases.db").add([case], subsumo.load("echr"))
            Additions(added=1, replaced=0, skipped=0, cases=1)
        """
        added = replaced = skipped = 0
        with opened(self.path, writing=True) as database:
            self._bring_up_to_date(database, model)
            tracked = progress.tracked("Indexing", map(_as_decided, cases))
            for batch in batched(tracked, _BATCH_CASES, _BATCH_CHARACTERS, size=lambda case: len(case.text)):
                for case, probabilities in zip(batch, model.predict_proba(batch), strict=True):
                    if not probabilities.any():
                        skipped += 1
                        _warn(at(case.id, next(model.suggest([case])).refusal))
                    elif earlier := database.put(case, term_vector(case.text), _probability_vector(probabilities)):
                        replaced += 1
                        if earlier.text != case.text:
                            _warn(Message("case_replaced", id=case.id))
                    else:
                        added += 1
            if not (total := len(database.numbers())) or (skipped and not added + replaced):
                raise InputError(Message("nothing_to_index"))
        return Additions(added, replaced, skipped, total)

    def search(self, facts: str, model: ArticleModel, count: int = 5) -> tuple[Precedent, ...]:
        """Find the cases that are most like the one in hand.

        Args:
            facts: Its facts. A Chinese case is never like one in another language.
            model: The model that made the index. Another one works, with a warning. But a civil model finds nothing
                among criminal cases alone, nor a criminal model among civil ones.
            count: The most cases to give, up to 100.

        Returns:
            The cases, closest first.

        Example:
            >>> index, model = Index("cases.db"), subsumo.load("echr")
            >>> _ = index.add([Case(id="a", text="The guards beat the applicant.", articles=["3"])], model)
            >>> [precedent.id for precedent in index.search("The police beat the applicant.", model)]
            ['a']
        """
        [prediction] = model.suggest([facts], all_articles=True)
        if prediction.refusal:
            raise prediction.refusal
        similar = self.closest(facts, model, prediction, count)
        if not self.fits(model):
            _warn(OTHER_MODEL if similar else OTHER_CASES)
        return similar

    def closest(self, facts: str, model: ArticleModel, prediction: Prediction, count: int) -> tuple[Precedent, ...]:
        """`search` for a caller that has already run the model, and has asked `fits`.

        Args:
            facts: The facts of the case in hand.
            model: The model that was run.
            prediction: Its prediction for `facts`, made with `all_articles=True`.
            count: The most cases to give, up to 100.

        Returns:
            The cases, closest first.

        Example:
            >>> index, model = Index("cases.db"), subsumo.load("echr")
            >>> _ = index.add([Case(id="a", text="The guards beat the applicant.", articles=["3"])], model)
            >>> [prediction] = model.suggest([facts := "The police beat the applicant."], all_articles=True)
            >>> index.closest(facts, model, prediction, count=1)[0].id
            'a'
        """
        if not 1 <= count <= MOST_SIMILAR:
            raise OptionError(Message("similar_out_of_range", count=count, limit=MOST_SIMILAR))
        probabilities, terms = {article.id: article.probability for article in prediction.articles}, term_vector(facts)
        chosen, own = {article.id for article in prediction.articles if article.chosen}, model.classes_
        with self._reading() as (database, indexed_model):
            ranking = self._ranking(database, indexed_model)
            fits = indexed_model.fingerprint == model.fingerprint_
            # A theft is no precedent for a loan, however alike their words.
            if not fits and ranking.is_of_other_case_type(own):
                return ()
            vector = _probability_vector(np.array([probabilities[a] for a in own])) if fits else None
            ranked = ranking.closest(
                terms, probabilities, vector, count, core=model.core_articles, columns=own if fits else ()
            )
            found = [(database.case(number), score) for number, score in ranked]
        is_chinese = language_of(facts) == "zh"
        return tuple(
            Precedent(
                id=case.id,
                score=round(score, 4),
                articles=case.articles,
                shared=tuple(article for article in case.articles if article in chosen),
                passage=ranking.passage(terms, case.text),
                title=case.title,
                number=case.number,
                court=case.court,
                date=case.date,
                outcome=case.outcome,
            )
            for case, score in found
            if (language_of(case.text) == "zh") == is_chinese
        )

    @contextmanager
    def _reading(self) -> Iterator[tuple[Database, IndexedModel]]:
        with opened(self.path) as database:
            if (indexed_model := database.indexed_model) is None:
                raise damaged(self.path)
            try:
                yield database, indexed_model
            except (AttributeError, IndexError, TypeError, ValueError) as error:
                raise damaged(self.path) from error

    def _ranking(self, database: Database, indexed_model: IndexedModel) -> Ranking:
        """It is read again when the file has changed, so a running server sees cases that were added."""
        status = self.path.stat()
        with self._lock:
            if not self._held or self._held[0] != (status.st_mtime_ns, status.st_size):
                self._held = (status.st_mtime_ns, status.st_size), Ranking(database.vectors(), indexed_model.articles)
            return self._held[1]

    def _bring_up_to_date(self, database: Database, model: ArticleModel) -> None:
        earlier = database.indexed_model
        database.set_indexed_model(IndexedModel(model.source_, model.fingerprint_, len(model.classes_)))
        self._held = None
        if earlier is None or earlier.fingerprint == model.fingerprint_:
            return
        numbers = database.numbers()
        if not model.predict_proba(map(database.case, numbers[:_BATCH_CASES])).any():
            raise LanguageError(Message("index_unreadable_by_model", name=model.name_, path=self.path))
        _warn(Message("index_read_again", count=len(numbers)))
        stored = ((number, database.case(number)) for number in progress.tracked("Reading again", numbers))
        for batch in batched(stored, _BATCH_CASES, _BATCH_CHARACTERS, size=lambda pair: len(pair[1].text)):
            for (number, _), row in zip(batch, model.predict_proba(case for _, case in batch), strict=True):
                database.set_probability_vector(number, _probability_vector(row))


def _as_decided(case: Case) -> DecidedCase:
    """Of a whole judgment it keeps the outcome, and the facts, which is all that a query has."""
    if not isinstance(case, Case):
        raise InputError(Message("case_records_expected"))
    decided, judgment = DecidedCase(**vars(case)), courts.read_judgment(case.text)
    outcome = decided.outcome or (outcome_of(case.text) if judgment else "")
    return replace(decided, text=facts_or_text(judgment, case.text), outcome=outcome)


def _probability_vector(probabilities: Floats) -> Entries:
    """The probabilities worth storing, at unit length."""
    columns = np.flatnonzero(probabilities > _NEGLIGIBLE)
    return entries(columns, probabilities[columns] / np.linalg.norm(probabilities[columns]))


def _warn(message: str) -> None:
    warnings.warn(message, SubsumoWarning, stacklevel=3)
