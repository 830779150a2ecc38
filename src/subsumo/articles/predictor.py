"""How a trained article model answers and explains, whatever its method."""

import copy
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar, NamedTuple, Self

import numpy as np

from subsumo._core import blas
from subsumo._core.compute import Floats, Ints, batched, is_full, streamed
from subsumo._core.references import expect_long_work
from subsumo.articles.decisions import Decision, Listing
from subsumo.articles.emphasis import emphasised
from subsumo.articles.evidence import find_evidence
from subsumo.articles.features.vectoriser import Features
from subsumo.articles.stored import StoredArticleModel
from subsumo.articles.thresholds.operating_points import choose_operating_point
from subsumo.courts.facts import Facts
from subsumo.errors import InputError
from subsumo.formats.tables.labels import article_ids
from subsumo.messages import Message, text_of
from subsumo.records import Evidence, Prediction, Texts, texts_of
from subsumo.text.tokenizer import Tokenised
from subsumo.text.units import tokens_of
from subsumo.text.vocabulary import BATCH_CHARACTERS, BATCH_TEXTS


class _Batch(NamedTuple):
    decision: Decision
    refusals: list[InputError | None]
    warnings: list[tuple[str, ...]]


@dataclass(kw_only=True, eq=False)
class ArticlePredictor(StoredArticleModel):
    """The part of `ArticleModel` that predicts."""

    weighs_words: ClassVar[bool] = True  # Whether its evidence has key words.

    def __init_subclass__(cls) -> None:
        # A subclass that was written for the first release defines `_attributions` under its earlier name.
        if earlier := vars(cls).get("_shares"):
            cls._attributions = earlier  # type: ignore[method-assign]

    @abstractmethod
    def _decide(self, batch: Sequence[Features]) -> Decision: ...

    @abstractmethod
    def _attributions(self, features: Features, starts: Ints, articles: Ints) -> Floats:
        """What each token adds to the log-odds of each of these columns. `starts` are the tokens' offsets."""

    @property
    @abstractmethod
    def _own_thresholds(self) -> Floats:
        """Those that training chose."""

    @property
    def abstains_(self) -> bool:
        """Whether it was built to choose nothing when no article passes its threshold, and to say so."""
        return False

    @property
    def thresholds_(self) -> Floats:
        """The probability past which each article is chosen."""
        self._check_trained()
        return (
            np.full(len(self.catalogue_), self.operating_point_.threshold)
            if self.operating_point_
            else self._own_thresholds
        )

    def aiming(self, *, precision: float | None = None, recall: float | None = None) -> Self:
        """Choose one threshold for all articles, by what it gave on held-out cases. Give one of the two arguments.

        Args:
            precision: The least precision wanted, above 0 and up to 1.
            recall: The least recall wanted.

        Returns:
            A copy whose `operating_point_` has the threshold. With neither argument, this model.

        Example:
            >>> subsumo.load("echr").aiming(recall=0.8).operating_point_.recall >= 0.8
            True
        """
        self._check_trained()
        if precision is None and recall is None:
            return self
        model = copy.copy(self)
        model.operating_point_ = choose_operating_point(self.operating_points_, precision, recall)
        return model

    def predict(self, texts: Texts) -> list[list[str]]:
        """Choose each text's articles.

        Args:
            texts: The facts of each case, as texts or as documents.

        Returns:
            A list of ids for each text, likeliest first. A text that the model cannot read gets none.

        Example:
            >>> subsumo.load("echr").predict(["Police officers beat and tortured the applicant.", ""])
            [['3'...], []]
        """
        return [[article.id for article in prediction.articles] for prediction in self.suggest(texts)]

    def predict_proba(self, texts: Texts) -> Floats:
        """Give every article's probability.

        Args:
            texts: The facts of each case, as texts or as documents.

        Returns:
            An array with a row a text, and a column for each of `classes_`. A text that cannot be read gets zeros.

        Example:
            >>> model = subsumo.load("echr")
            >>> [row] = model.predict_proba(["Police officers beat and tortured the applicant."])
            >>> model.classes_[row.argmax()]
            '3'
        """
        return self._decide_all(texts)[0].probabilities

    def suggest(self, texts: Texts, *, all_articles: bool = False) -> Iterator[Prediction]:
        """Predict as the texts arrive, with headings, probabilities and warnings.

        Args:
            texts: The facts of each case, as texts or as documents.
            all_articles: Whether to list the articles that were not chosen too.

        Yields:
            A prediction for each text, in order.

        Example:
            >>> [prediction] = subsumo.load("echr").suggest(["Police officers beat and tortured the applicant."])
            >>> prediction.articles[0].title
            'Prohibition of torture'
        """
        listing = Listing(self.thresholds_, self.catalogue_, all_articles=all_articles)
        for decision, refusals, warned in self._batches(texts):
            for articles, refusal, own in zip(listing.of(decision), refusals, warned, strict=True):
                if refusal:
                    yield Prediction(articles=(), warnings=(text_of(refusal),), refusal=refusal)
                else:
                    yield Prediction(articles=articles, warnings=own)

    @blas.on_one_thread
    def explain(self, case: str | Facts, articles: Sequence[str]) -> dict[str, tuple[Evidence, ...]]:
        """Find the sentences that weigh most in some articles' scores.

        Args:
            case: The facts of one case.
            articles: Ids from `classes_`, whether or not the model would choose them.

        Returns:
            Each article's sentences, strongest first.

        Example:
            >>> facts = "The applicant lives in Northtown. Police officers beat and tortured him."
            >>> subsumo.load("echr").explain(facts, ["3"])["3"][0].text
            'Police officers beat and tortured him.'
        """
        columns = self._columns
        if not all(id_ in columns for id_ in articles) or isinstance(articles, str):
            articles = article_ids(articles)
        if missing := [id_ for id_ in articles if id_ not in columns]:
            raise InputError(Message("article_not_in_model", missing=missing[0]))
        facts = Facts.whole(case) if isinstance(case, str) else case
        text = facts.text if isinstance(facts.text, Tokenised) else Tokenised(facts.text)
        features = self.vectoriser_.read(text)
        tokens = tokens_of(features.text)
        if not tokens or not articles:
            return dict.fromkeys(articles, ())
        starts = tokens.spans[:, 0]
        attributions = self._attributions(features, starts, np.array([columns[id_] for id_ in articles]))
        attributions = emphasised(attributions, starts, facts, self.coverage_.jurisdiction)
        words = np.zeros(len(tokens.words), np.int64)
        words[tokens.ids] = features.words  # So that each distinct one is looked up once.
        commonness = self.vectoriser_.word_cases(words)[tokens.ids] / self.training_["cases"]
        commonness = commonness if self.weighs_words else np.ones(len(tokens))
        evidence = find_evidence(facts, tokens, attributions, commonness)
        return dict(zip(articles, evidence, strict=True))

    def _batches(self, texts: Texts) -> Iterator[_Batch]:
        self._check_trained()
        return streamed(self._batch, _in_batches(texts_of(texts)))

    def _batch(self, texts: Sequence[str]) -> _Batch:
        batch = self.vectoriser_.read_all(texts)
        refusals = [self.domain_check_.refusal(features, self.vectoriser_) for features in batch]
        probabilities, chosen = self._decide(batch)
        if self.operating_point_:
            chosen = probabilities > self.operating_point_.threshold
        answered = np.array([[refusal is None] for refusal in refusals])
        warned = self.domain_check_.warnings(batch, self.vectoriser_, probabilities[:, self._core].max(1))
        return _Batch(Decision(probabilities * answered, chosen & answered), refusals, warned)

    def _decide_all(self, texts: Texts) -> tuple[Decision, list[InputError | None]]:
        nothing = np.zeros((0, len(self.classes_)))
        decisions, refusals = [Decision(nothing, nothing > 0)], []
        for batch in self._batches(texts):
            decisions.append(batch.decision)
            refusals += batch.refusals
        return Decision(*map(np.concatenate, zip(*decisions, strict=True))), refusals


def _in_batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """`streamed` does the first batch alone, while the kernels load. So of many texts, that one has only two."""
    batches = batched(texts, BATCH_TEXTS, BATCH_CHARACTERS)
    for first in islice(batches, 1):
        if is_full(first, BATCH_TEXTS, BATCH_CHARACTERS):
            expect_long_work()
            yield from filter(None, (first[:2], first[2:]))
        else:
            yield first
    yield from batches
