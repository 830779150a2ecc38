"""DPAM, and the three variants that the paper sets beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from subsumo._core.compute import Arrays, Floats, Ints
from subsumo.articles.decisions import Decision
from subsumo.articles.dpam.network import Network
from subsumo.articles.dpam.options import Attention, NetworkOptions, Thresholds
from subsumo.articles.features.vectoriser import Reading
from subsumo.articles.model import ArticleModel
from subsumo.articles.thresholds.predictor import Cut
from subsumo.articles.training_set import TrainingSet
from subsumo.storage import folders

if TYPE_CHECKING:
    from subsumo.articles.dpam.objective import Objective


@dataclass(kw_only=True, eq=False)
class DPAM(NetworkOptions, ArticleModel):
    """The Dynamic Pairwise Attention Model (Wang et al., 2018): attention and learned thresholds."""

    method: ClassVar[str] = "dpam"

    def _objective(self) -> "type[Objective]":
        from subsumo.articles.dpam.objective import Objective

        return Objective

    def _fit(self, training: TrainingSet) -> tuple[Ints, Decision]:
        from subsumo.articles.dpam.training import train_networks

        (examples, held_out), rows = training.split(self.seed)
        [self._network] = train_networks(training, [(examples, held_out)], self, self._objective())
        margins = self._network.margins(held_out.words)
        # The softmax shares one unit among all of a case's articles, so it is not their probability.
        self._cut = Cut.fit(margins, held_out.labels, self.cut)
        return rows, self._cut.decision(margins)

    def _decide(self, readings: Sequence[Reading]) -> Decision:
        return self._cut.decision(self._network.margins([reading.words for reading in readings]))

    def _shares(self, reading: Reading, starts: Ints, articles: Ints) -> Floats:
        return np.asarray(self._cut.platt[0] * self._network.shares(reading.words, articles))

    @property
    def _own_thresholds(self) -> Floats:
        return np.full(len(self.catalogue_), self._cut.threshold)

    def _to_arrays(self) -> Arrays:
        return self._cut.to_arrays() | folders.nested(network=self._network.to_arrays())

    def _restore(self, arrays: Arrays) -> None:
        self._network, self._cut = Network.from_arrays(folders.part(arrays, "network")), Cut.from_arrays(arrays)


@dataclass(kw_only=True, eq=False)
class DPM(DPAM):
    """Learned thresholds, and no attention."""

    method: ClassVar[str] = "dpm"

    attention: Attention = "none"


@dataclass(kw_only=True, eq=False)
class SPAM(DPAM):
    """Attention, and one cutting point for all articles."""

    method: ClassVar[str] = "spam"

    thresholds: Thresholds = "cutting-point"


@dataclass(kw_only=True, eq=False)
class SPM(SPAM):
    """The pair softmax alone, with one cutting point."""

    method: ClassVar[str] = "spm"

    attention: Attention = "none"
