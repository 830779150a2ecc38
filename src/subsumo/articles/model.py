"""The base of every article method: how it is trained and scored. `predictor` and `stored` have the rest."""

import warnings
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import ClassVar, Self

from subsumo import progress
from subsumo._core.compute import Ints
from subsumo.articles.decisions import Decision
from subsumo.articles.domain_check import DomainCheck
from subsumo.articles.drift.timeline import Timeline
from subsumo.articles.labels import Labels
from subsumo.articles.linear.head import Head
from subsumo.articles.metrics import Evaluation, evaluate
from subsumo.articles.predictor import ArticlePredictor
from subsumo.articles.thresholds.operating_points import cautious_operating_points, operating_points
from subsumo.articles.training_set import TrainingSet, as_cases
from subsumo.courts.coverage import Coverage
from subsumo.embeddings.vectors import WordVectors
from subsumo.errors import InputError, ModelError, SubsumoWarning
from subsumo.messages import Message, at
from subsumo.records import Article, Case, Texts, texts_of
from subsumo.training.checkpoints import Checkpoints


@dataclass(kw_only=True, eq=False)
class ArticleModel(ArticlePredictor):
    """Facts in, articles out: the base of every method.

    A method defines `_fit`, `_decide`, `_attributions`, `_own_thresholds`, `_to_arrays` and `_restore`.

    Args:
        min_cases: How many texts must hold a word for the model to keep it: by default 5, and fewer for under
            200 cases.
        core_articles: Those of which a case should have at least one, such as the offences of a criminal code: by
            default all.

    Example:
        >>> model = subsumo.load("echr")
        >>> isinstance(model, ArticleModel), model.coverage_.case_type
        (True, 'human-rights')
    """

    # The share of dated cases, the latest, that `_fit` holds out together, in place of a random share.
    validates_forward: ClassVar[float] = 0.0

    @abstractmethod
    def _fit(self, training: TrainingSet) -> tuple[Ints, Decision]:
        """Learn. Return the rows of the training cases that were held out, and the decision on them."""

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
        """Learn from decided cases. After a failure or an interruption the model is as it was.

        Args:
            cases: `Case` records, or texts.
            labels: With texts, a list of article ids for each.
            catalogue: The articles. Without it they are those of the cases, and have no headings or definitions.
            validation: Cases to score the model on. By default it is scored on held-out training cases.
            unlabelled: More texts for the word vectors. Whole judgments among them are also labelled by their own
                citations, and learned from where an article has few cases.
            embeddings: Word vectors to start from. By default they are learned from `cases` and `unlabelled`.
            statute_version: The state of the law in the cases, which every analysis repeats.
            checkpoints: Where progress is kept, so that a training that was cut short goes on from there.
            coverage: Its jurisdiction, case type and laws. By default they are inferred from the language and the ids.

        Returns:
            This model, trained.

        Example:
            >>> from subsumo.articles import POP
            >>> texts = [f"The guards beat the applicant {n} times." for n in range(20)]
            >>> POP(top=1).fit(texts, [["3"], ["3", "13"]] * 10).classes_
            ['13', '3']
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
        self.operating_point_ = None
        rows, decision = self._fit(training)
        # Stored weights are rounded. Taking them back makes this model equal to its saved self.
        self._restore(self._to_arrays())
        held_out = validation or [training.cases[row] for row in rows]
        probabilities, chosen = self._answer(validation) if validation else decision
        timeline, labels = Timeline.of(held_out), Labels.of(held_out, self.classes_)
        self.operating_points_ = (
            cautious_operating_points(probabilities, labels, timeline.periods())
            if timeline
            else operating_points(probabilities, labels)
        )
        on = "validation cases" if validation else "held-out training cases"
        if timeline and self.validates_forward and not validation:
            on, latest = "of the latest cases, held out", timeline.latest(self.validates_forward)
            held_out, probabilities, chosen = list(compress(held_out, latest)), probabilities[latest], chosen[latest]
        self.validation_ = {"on": on, **evaluate(held_out, self.catalogue_, chosen, probabilities).headline()}
        self.training_ = {
            "cases": len(training.cases),
            **({"written": training.written} if training.written else {}),
            **({"cited": training.cited} if training.cited else {}),
            "min_cases": training.min_cases,
            "sha256": training.sha256(),
        }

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

    def evaluate(self, cases: Texts, labels: Iterable[object] | None = None) -> Evaluation:
        """Score the model's predictions against the cases' true articles.

        Args:
            cases: `Case` records, or texts.
            labels: With texts, a list of article ids for each.

        Returns:
            The scores, overall and for each article.

        Example:
            >>> subsumo.load("echr").evaluate(["Police officers beat and tortured the applicant."], [["3"]]).cases
            1
        """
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
        """The one figure that scikit-learn's searches maximise.

        Args:
            cases: `Case` records, or texts.
            labels: With texts, a list of article ids for each.

        Returns:
            Micro-F1, from 0 to 1.

        Example:
            >>> subsumo.load("echr").score(["Police officers beat and tortured the applicant."], [["3"]]) > 0
            True
        """
        return self.evaluate(cases, labels).micro_f1
