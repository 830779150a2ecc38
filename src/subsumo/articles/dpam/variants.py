"""DPAM, and the three variants that the paper sets beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from subsumo._core.compute import Arrays, Floats, Ints
from subsumo.articles.decisions import Decision
from subsumo.articles.dpam.network import Network
from subsumo.articles.dpam.options import Attention, NetworkOptions, Thresholds
from subsumo.articles.features.vectoriser import Features
from subsumo.articles.model import ArticleModel
from subsumo.articles.thresholds.predictor import ThresholdPredictor
from subsumo.articles.training_set import TrainingSet
from subsumo.storage.arrays import nested, unnested

if TYPE_CHECKING:
    from subsumo.articles.dpam.objective import Objective


@dataclass(kw_only=True, eq=False)
class DPAM(NetworkOptions, ArticleModel):
    """The Dynamic Pairwise Attention Model (Wang et al., 2018), with attention and learned thresholds.

    Example:
        >>> DPAM(widths=(3, 4, 5), thresholds="article").attention
        'weighted'
    """

    method: ClassVar[str] = "dpam"

    def _objective(self) -> "type[Objective]":
        from subsumo.articles.dpam.objective import Objective

        return Objective

    def _fit(self, training: TrainingSet) -> tuple[Ints, Decision]:
        from subsumo.articles.dpam.training import train_networks

        (examples, held_out), rows = training.split(self.seed)
        [self._network] = train_networks(training, [(examples, held_out)], self, self._objective())
        margins = self._network.margins(held_out.words)
        # The softmax sums to 1 over a case's articles, so it is not their probability. Platt scaling gives that.
        self._predictor = ThresholdPredictor.fit(margins, held_out.labels, self.cut)
        return rows, self._predictor.decision(margins)

    def _decide(self, batch: Sequence[Features]) -> Decision:
        return self._predictor.decision(self._network.margins([features.words for features in batch]))

    def _attributions(self, features: Features, starts: Ints, articles: Ints) -> Floats:
        return np.asarray(self._predictor.platt[0] * self._network.attributions(features.words, articles))

    @property
    def _own_thresholds(self) -> Floats:
        return np.full(len(self.catalogue_), self._predictor.threshold)

    def _to_arrays(self) -> Arrays:
        return self._predictor.to_arrays() | nested(network=self._network.to_arrays())

    def _restore(self, arrays: Arrays) -> None:
        self._network, self._predictor = (
            Network.from_arrays(unnested(arrays, "network")),
            ThresholdPredictor.from_arrays(arrays),
        )


@dataclass(kw_only=True, eq=False)
class DPM(DPAM):
    """The paper's DPAM without attention. It still learns its thresholds.

    Example:
        >>> DPM().attention, DPM().thresholds
        ('none', 'case')
    """

    method: ClassVar[str] = "dpm"

    attention: Attention = "none"


@dataclass(kw_only=True, eq=False)
class SPAM(DPAM):
    """The paper's DPAM with one cutting point for all articles, in place of learned thresholds.

    Example:
        >>> SPAM().attention, SPAM().thresholds
        ('weighted', 'cutting-point')
    """

    method: ClassVar[str] = "spam"

    thresholds: Thresholds = "cutting-point"


@dataclass(kw_only=True, eq=False)
class SPM(SPAM):
    """The paper's pair softmax alone, with no attention and one cutting point.

    Example:
        >>> SPM().attention, SPM().thresholds
        ('none', 'cutting-point')
    """

    method: ClassVar[str] = "spm"

    attention: Attention = "none"
