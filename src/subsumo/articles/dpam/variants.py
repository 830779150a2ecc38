"""DPAM, and the three variants that the paper sets beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from scipy.special import expit

from subsumo import store
from subsumo.articles.dpam.network import Network
from subsumo.articles.dpam.options import Attention, NetworkOptions, Thresholds
from subsumo.articles.join import fit_logistic
from subsumo.articles.model import ArticleModel, Decision
from subsumo.articles.terms import Reading
from subsumo.articles.thresholds import cutting_point
from subsumo.articles.training_set import TrainingSet
from subsumo.compute import Arrays, Floats, Ints, cores

# Without validation cases, one training case in this many is held out.
_HELD_OUT_PARTS = 10


@dataclass(kw_only=True, eq=False)
class DPAM(NetworkOptions, ArticleModel):
    """The Dynamic Pairwise Attention Model (Wang et al., 2018): attention and learned thresholds."""

    method: ClassVar[str] = "dpam"

    def _fit(self, training: TrainingSet) -> tuple[Ints, Decision]:
        from subsumo.articles.dpam.training import train_networks

        examples = training.examples
        is_held_out = examples.labels.folds(_HELD_OUT_PARTS, self.seed) == 1
        split = (
            (examples, training.validation) if training.validation else (examples[~is_held_out], examples[is_held_out])
        )
        [network] = train_networks(training, [split], self)

        held_out, labels = split[1].words, split[1].labels
        if self.thresholds == "cutting-point":
            point = cutting_point(network.margins(held_out, cores()), labels)
            network = replace(network, log_thresholds=network.log_thresholds + point / network.sharpness)
        margins = network.margins(held_out, cores())
        # The softmax shares one unit among all of a case's articles, so it is not their probability.
        self._network = network
        self._platt = np.concatenate(fit_logistic(margins[labels.known][:, None], labels.applied[labels.known]))
        return np.flatnonzero(is_held_out), self._decision(margins)

    def _decide(self, readings: Sequence[Reading]) -> Decision:
        return self._decision(self._network.margins([reading.words for reading in readings], cores()))

    def _shares(self, text: str, reading: Reading, starts: Ints, articles: Ints) -> Floats:
        return np.asarray(self._platt[0] * self._network.shares(reading.words, articles))

    @property
    def thresholds_(self) -> Floats:
        return np.full(len(self.catalogue_), expit(self._platt[1]))

    def _decision(self, margins: Floats) -> Decision:
        slope, intercept = self._platt
        return Decision(expit(slope * margins + intercept), margins > 0)

    def _to_arrays(self) -> Arrays:
        return {"platt": self._platt, **store.nested(network=self._network.to_arrays())}

    def _restore(self, arrays: Arrays) -> None:
        self._network, self._platt = Network.from_arrays(store.part(arrays, "network")), arrays["platt"]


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
