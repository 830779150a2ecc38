"""What every article model does, whatever its method."""

import copy
import warnings
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np

from subsumo import progress
from subsumo._core import blas
from subsumo._core.compute import Arrays, Bools, Floats, Ints, batched, streamed
from subsumo.articles.card import model_card
from subsumo.articles.decisions import Decision, Listing
from subsumo.articles.domain_check import DomainCheck
from subsumo.articles.evidence import find_evidence
from subsumo.articles.features.vectoriser import Features, NgramVectoriser
from subsumo.articles.labels import Labels
from subsumo.articles.linear.head import Head
from subsumo.articles.metrics import Evaluation, evaluate
from subsumo.articles.thresholds.operating_points import OperatingPoint, choose_operating_point, operating_points
from subsumo.articles.training_set import TrainingSet, as_cases
from subsumo.courts.coverage import Coverage
from subsumo.courts.facts import Facts
from subsumo.embeddings.vectors import WordVectors
from subsumo.errors import InputError, ModelError, SubsumoWarning
from subsumo.formats.tables.labels import article_ids
from subsumo.messages import Message, at, text_of
from subsumo.records import Article, Case, Evidence, Prediction, Texts, texts_of
from subsumo.storage import folders
from subsumo.storage.arrays import nested, unnested
from subsumo.storage.card import Card
from subsumo.storage.model import StoredModel
from subsumo.text.tokenizer import Tokenised, tokens
from subsumo.text.vocabulary import BATCH_CHARACTERS, BATCH_TEXTS
from subsumo.training.checkpoints import Checkpoints


class _Batch(NamedTuple):
    decision: Decision
    refusals: list[InputError | None]
    warnings: list[tuple[str, ...]]


@dataclass(kw_only=True, eq=False)
class ArticleModel(StoredModel):
    """Facts in, articles out.

    `min_cases` is how many texts must hold a word for the model to keep it: by default 5, and fewer for under
    200 cases. `core_articles` are those of which a case should have at least one, such as the offences of a
    criminal code: by default all. `heads_` are classifiers of other labels, such as charges, which a build may add.
    """

    kind: ClassVar[str] = "articles"
    weighs_words: ClassVar[bool] = True  # Whether its evidence has key words.

    min_cases: int | None = None
    core_articles: tuple[str, ...] = ()

    def __init_subclass__(cls) -> None:
        # A subclass that was written for the first release defines `_attributions` under its earlier name.
        if earlier := vars(cls).get("_shares"):
            cls._attributions = earlier  # type: ignore[method-assign]

    @abstractmethod
    def _fit(self, training: TrainingSet) -> tuple[Ints, Decision]:
        """Learn. Return the rows of the training cases that were held out, and the decision on them."""

    @abstractmethod
    def _decide(self, batch: Sequence[Features]) -> Decision: ...

    @abstractmethod
    def _attributions(self, features: Features, starts: Ints, articles: Ints) -> Floats:
        """What each token adds to the log-odds of each of these columns. `starts` are the tokens' offsets."""

    @property
    @abstractmethod
    def _own_thresholds(self) -> Floats:
        """Those that training chose."""

    @abstractmethod
    def _to_arrays(self) -> Arrays: ...

    @abstractmethod
    def _restore(self, arrays: Arrays) -> None: ...

    def check_options(self) -> None:
        super().check_options()
        self._require("min_cases", self.min_cases is None or self.min_cases >= 1, Message("rule.at_least_1"))

    def fit(
        self,
        cases: Texts,
        labels: Iterable[object] | None = None,
        *,
        catalogue: Iterable[Article] | None = None,
        validation: Iterable[Case] = (),
        unlabelled: Texts = (),
        embeddings: WordVectors | None = None,
        statute_version: str = "",
        checkpoints: Checkpoints | None = None,
        coverage: Coverage | None = None,
    ) -> Self:
        """Learn from `Case` records, or from texts and a list of article ids for each.

        Without a `catalogue`, the articles are those of the cases, and have no headings or definitions.
        Without `embeddings`, word vectors are learned from the cases and `unlabelled`.
        With `checkpoints`, a training that was cut short goes on from them.
        """
        from subsumo.courts.catalogues import as_articles

        self.check_options()
        labelled, validation = as_cases(cases, labels), list(validation)
        if catalogue is None:
            catalogue = [Article(id=id_) for id_ in sorted({id_ for case in labelled for id_ in case.articles})]
        training = TrainingSet.of(
            labelled, as_articles(catalogue), validation, texts_of(unlabelled), self.min_cases, self.core_articles
        )
        ids = [article.id for article in training.catalogue]
        self._require("core_articles", set(self.core_articles) <= set(ids), Message("rule.in_catalogue"))

        training = replace(training, embeddings=embeddings)
        if checkpoints:
            training = training.resuming_from(checkpoints.of(self.method, self.get_params()))
        return self._fitted(lambda model: model._learn(training, validation, statute_version, coverage))

    def _learn(
        self, training: TrainingSet, validation: Sequence[Case], statute_version: str, coverage: Coverage | None
    ) -> None:
        self.catalogue_ = [Article(id=a.id, title=a.title, summary=a.summary) for a in training.catalogue]
        self.vectoriser_, self.domain_check_ = training.vectoriser, DomainCheck.learn(training)
        self.statute_version_, self.heads_ = statute_version, dict[str, Head]()
        self.coverage_ = coverage or Coverage.inferred(self.domain_check_.languages, self.classes_)
        self.operating_point_: OperatingPoint | None = None
        rows, decision = self._fit(training)
        # Stored weights are rounded. Taking them back makes this model equal to its saved self.
        self._restore(self._to_arrays())
        held_out = validation or [training.cases[row] for row in rows]
        probabilities, chosen = self._answer(validation) if validation else decision
        scores = evaluate(held_out, self.catalogue_, chosen, probabilities)
        self.operating_points_ = operating_points(probabilities, Labels.of(held_out, self.classes_))
        self.validation_ = {"on": "validation cases" if validation else "held-out training cases", **scores.headline()}
        self.training_ = {
            "cases": len(training.cases),
            **({"written": training.written} if training.written else {}),
            "min_cases": training.min_cases,
            "sha256": training.sha256(),
        }

    @property
    def abstains_(self) -> bool:
        """Whether it was built to choose nothing when no article passes its threshold, and to say so."""
        return False

    @property
    def aim_(self) -> OperatingPoint | None:
        """The same as `operating_point_`: the threshold that `aiming` chose, with its precision and recall."""
        return self.operating_point_

    @property
    def trade_offs_(self) -> list[OperatingPoint]:
        """The same as `operating_points_`: what each threshold gave on held-out cases."""
        return self.operating_points_

    @property
    def lexicon_(self) -> NgramVectoriser:
        """The same as `vectoriser_`."""
        return self.vectoriser_

    @property
    def scope_(self) -> DomainCheck:
        """The same as `domain_check_`."""
        return self.domain_check_

    @property
    def classes_(self) -> list[str]:
        """The article ids, in the order of `predict_proba`'s columns."""
        self._check_trained()
        return [article.id for article in self.catalogue_]

    @property
    def thresholds_(self) -> Floats:
        """The probability past which each article is chosen."""
        self._check_trained()
        return (
            np.full(len(self.catalogue_), self.operating_point_.threshold)
            if self.operating_point_
            else self._own_thresholds
        )

    def article(self, id_: str) -> Article:
        """One of its articles, with its heading and summary.

        Args:
            id_: One of `classes_`.

        Returns:
            The catalogue's entry, without its wording or examples, which a model does not keep.

        Example:
            >>> subsumo.load("echr").article("3").title
            'Prohibition of torture'
        """
        return self.catalogue_[self._columns[id_]]

    def is_core(self, id_: str) -> bool:
        """Whether one of its articles is an offence or a substantive rule.

        Args:
            id_: One of `classes_`.

        Returns:
            True if it is among `core_articles`, or if none were named.

        Example:
            >>> model = subsumo.load("prc-criminal")
            >>> model.is_core("264"), model.is_core("67")
            (True, False)
        """
        return bool(self._core[self._columns[id_]])

    def aiming(self, *, precision: float | None = None, recall: float | None = None) -> Self:
        """A copy with the threshold that gave this precision, or this recall, on held-out cases: its `aim_`."""
        self._check_trained()
        if precision is None and recall is None:
            return self
        model = copy.copy(self)
        model.operating_point_ = choose_operating_point(self.operating_points_, precision, recall)
        return model

    def adapted(self, cases: Iterable[Case], *, catalogue: Iterable[Article] = ()) -> Self:
        """Learn from corrected cases, without the cases that the model was trained on, and without PyTorch.

        Args:
            cases: Each with all of its right articles. One that the model lacks is added.
            catalogue: Headings and summaries for the articles that are added.

        Returns:
            A new model. This one does not change. Only the default method and `Encoded` can be adapted.

        Example:
            >>> facts = "The council cut down the oak in the applicant's garden."
            >>> model = subsumo.load("echr").adapted([subsumo.Case(id=1, text=facts, articles=["oaks"])])
            >>> model.predict([facts])
            [['oaks']]
        """
        raise ModelError(Message("cannot_adapt", method=self.method))

    def predict(self, texts: Texts) -> list[list[str]]:
        """The ids of each text's articles, likeliest first. A text that the model cannot read gets none."""
        return [[article.id for article in prediction.articles] for prediction in self.suggest(texts)]

    def predict_proba(self, texts: Texts) -> Floats:
        """A row a text and a column an article. A text that the model cannot read gets zeros."""
        return self._decide_all(texts)[0].probabilities

    def suggest(self, texts: Texts, *, all_articles: bool = False) -> Iterator[Prediction]:
        """A prediction for each text, in order and as the texts arrive, with headings and warnings."""
        listing = Listing(self.thresholds_, self.catalogue_, all_articles=all_articles)
        for decision, refusals, warned in self._batches(texts):
            for articles, refusal, own in zip(listing.of(decision), refusals, warned, strict=True):
                if refusal:
                    yield Prediction(articles=(), warnings=(text_of(refusal),), refusal=refusal)
                else:
                    yield Prediction(articles=articles, warnings=own)

    @blas.on_one_thread
    def explain(self, case: str | Facts, articles: Sequence[str]) -> dict[str, tuple[Evidence, ...]]:
        """For each of `articles`, the sentences of the case that weigh most in its score, strongest first."""
        columns = self._columns
        if not all(id_ in columns for id_ in articles) or isinstance(articles, str):
            articles = article_ids(articles)
        if missing := [id_ for id_ in articles if id_ not in columns]:
            raise InputError(Message("article_not_in_model", missing=missing[0]))
        facts = Facts.whole(case) if isinstance(case, str) else case
        text = facts.text if isinstance(facts.text, Tokenised) else Tokenised(facts.text)
        features = self.vectoriser_.read(text)
        spans = list(tokens(features.text))
        if not spans or not articles:
            return dict.fromkeys(articles, ())
        starts = np.array([span.start for span in spans])
        attributions = self._attributions(features, starts, np.array([columns[id_] for id_ in articles]))
        commonness = self.vectoriser_.word_cases(features.words) / self.training_["cases"]
        evidence = find_evidence(facts, spans, attributions, commonness if self.weighs_words else np.ones(len(spans)))
        return dict(zip(articles, evidence, strict=True))

    def evaluate(self, cases: Texts, labels: Iterable[object] | None = None) -> Evaluation:
        """Score the model's predictions against the cases' true articles."""
        labelled = as_cases(cases, labels)
        if not labelled:
            raise InputError(Message("no_cases_to_evaluate"))
        probabilities, chosen = self._answer(labelled)
        return evaluate(labelled, self.catalogue_, chosen, probabilities)

    def _answer(self, cases: Sequence[Case]) -> Decision:
        decision, refusals = self._decide_all(progress.tracked("Scoring the cases", cases))
        if refused := [at(case.id, why) for case, why in zip(cases, refusals, strict=True) if why]:
            message = Message("cases_unreadable", count=len(refused), total=len(cases), first=refused[0])
            if len(refused) == len(cases):
                raise InputError(message)
            warnings.warn(message, SubsumoWarning, stacklevel=3)
        return decision

    def score(self, cases: Texts, labels: Iterable[object] | None = None) -> float:
        """Micro-F1, which scikit-learn's searches maximise."""
        return self.evaluate(cases, labels).micro_f1

    def _manifest(self) -> folders.Manifest:
        return {
            "statute_version": self.statute_version_,
            "coverage": asdict(self.coverage_),
            "scope": self.domain_check_.to_manifest(),
            "training": self.training_,
            "validation": self.validation_,
            "aim": self.operating_point_,
            "trade_offs": self.operating_points_,
            "catalogue": {article.id: article.title for article in self.catalogue_},
            "summaries": {article.id: article.summary for article in self.catalogue_ if article.summary},
            "heads": list(self.heads_),
        }

    def _load(self, manifest: folders.Manifest, arrays: Arrays) -> None:
        titles, summaries = manifest["catalogue"], manifest.get("summaries", {})
        self.catalogue_ = [Article(id=id_, title=titles[id_], summary=summaries.get(id_, "")) for id_ in titles]
        if arrays["articles"] != len(self.catalogue_):
            raise ValueError("the weights are for another number of articles")
        self.vectoriser_ = NgramVectoriser.from_arrays(unnested(arrays, "lexicon"))
        self.domain_check_ = DomainCheck.from_manifest(manifest["scope"])
        self.operating_point_ = OperatingPoint(*point) if (point := manifest.get("aim")) else None
        self.operating_points_ = [OperatingPoint(*row) for row in manifest.get("trade_offs", ())]
        self.statute_version_, self.coverage_ = manifest["statute_version"], Coverage.from_manifest(manifest)
        self._restore(unnested(arrays, "method"))
        terms, heads = len(self.vectoriser_.keys), manifest.get("heads", ())
        self.heads_ = {name: Head.from_arrays(unnested(arrays, f"heads.{name}"), terms) for name in heads}

    def _copy_with(self, added: Sequence[Article], heads: dict[str, Head], training: dict[str, object]) -> Self:
        """A copy with more core articles, other heads and more figures about its training, equal to its saved self."""
        manifest, arrays = self._manifest(), self._all_arrays()
        manifest["catalogue"] |= {article.id: article.title for article in added}
        manifest["summaries"] |= {article.id: article.summary for article in added if article.summary}
        laws = dict.fromkeys([*self.coverage_.laws, *(a.id.rpartition(":")[0] for a in added if ":" in a.id)])
        manifest["coverage"]["laws"], manifest["heads"] = tuple(laws), list(self.heads_ | heads)
        core = (*self.core_articles, *(article.id for article in added)) if self.core_articles else ()
        manifest |= {"options": self.get_params() | {"core_articles": core}, "training": self.training_ | training}
        arrays |= nested(**{f"heads.{name}": head.to_arrays() for name, head in heads.items()})
        return self.from_store(self.method, manifest, arrays | {"articles": np.array([len(manifest["catalogue"])])})

    def _card(self, manifest: folders.Manifest) -> Card:
        return model_card(manifest)

    def _all_arrays(self) -> Arrays:
        heads = nested(**{name: head.to_arrays() for name, head in self.heads_.items()})
        arrays = nested(lexicon=self.vectoriser_.to_arrays(), method=self._to_arrays(), heads=heads)
        return arrays | {"articles": np.array([len(self.catalogue_)])}

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {id_: column for column, id_ in enumerate(self.classes_)}

    @cached_property
    def _core(self) -> Bools:
        return np.isin(self.classes_, self.core_articles or self.classes_)

    def _batches(self, texts: Texts) -> Iterator[_Batch]:
        self._check_trained()
        return streamed(self._batch, batched(texts_of(texts), BATCH_TEXTS, BATCH_CHARACTERS))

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
