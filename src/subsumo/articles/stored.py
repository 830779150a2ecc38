"""What a trained article model holds, and how that is saved and loaded."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from subsumo._core.compute import Arrays, Bools
from subsumo.articles.card import model_card
from subsumo.articles.domain_check import DomainCheck
from subsumo.articles.features.vectoriser import NgramVectoriser
from subsumo.articles.linear.head import Head
from subsumo.articles.thresholds.operating_points import OperatingPoint
from subsumo.courts.coverage import Coverage
from subsumo.records import Article
from subsumo.storage import folders
from subsumo.storage.arrays import nested, unnested
from subsumo.storage.card import Card
from subsumo.storage.model import StoredModel


@dataclass(kw_only=True, eq=False)
class StoredArticleModel(StoredModel):
    """The part of `ArticleModel` that holds what every method learns.

    Attributes:
        catalogue_: Its articles, with their headings and summaries.
        coverage_: Its jurisdiction, case type and laws.
        statute_version_: The state of the law that it learned.
        vectoriser_: Its vocabulary, which turns a text into features.
        domain_check_: What tells a text that is unlike its training cases.
        operating_points_: The precision and recall of each threshold on held-out cases.
        operating_point_: The one that `aiming` chose, or None.
        heads_: Classifiers of other labels, such as charges, which a build may add.
    """

    kind: ClassVar[str] = "articles"

    min_cases: int | None = None
    core_articles: tuple[str, ...] = ()

    @abstractmethod
    def _to_arrays(self) -> Arrays: ...

    @abstractmethod
    def _restore(self, arrays: Arrays) -> None: ...

    @property
    def classes_(self) -> list[str]:
        """The article ids, in the order of `predict_proba`'s columns."""
        self._check_trained()
        return [article.id for article in self.catalogue_]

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
