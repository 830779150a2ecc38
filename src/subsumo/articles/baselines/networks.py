"""BP-MLL, and the TextCNN with its error function."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, get_args

import numpy as np

from subsumo._core.compute import Arrays, Floats
from subsumo.articles.baselines.base import VectorBaseline
from subsumo.articles.dpam.variants import SPM
from subsumo.articles.labels import Labels
from subsumo.articles.thresholds import predictor
from subsumo.errors import require_extra
from subsumo.messages import Message

if TYPE_CHECKING:
    from subsumo.articles.dpam.objective import Objective

# Past this, the error's exponentials overflow.
_WIDEST_BOUND = 20


@dataclass(kw_only=True, eq=False)
class BPMLL(VectorBaseline):
    """BP-MLL (Zhang and Zhou, 2006), a baseline: one hidden layer, trained to rank true articles above false ones.

    Args:
        bound: The limit on an output's size. On validation cases, 2 beat the original's 1.
        epochs: Passes over the cases.
        learning_rate: Adam's rate, which falls to zero over the second half of training.

    Example:
        >>> BPMLL(epochs=20).method
        'bp-mll'
    """

    method: ClassVar[str] = "bp-mll"

    bound: float = 2.0
    # No tuning is recorded for these two.
    epochs: int = 60
    learning_rate: float = 0.005

    def check_options(self) -> None:
        super().check_options()
        require_extra("train", Message("task.train_model"), "torch")
        self._require("bound", 0 < self.bound <= _WIDEST_BOUND, Message("rule.up_to", limit=_WIDEST_BOUND))
        self._require("epochs", self.epochs >= 1, Message("rule.at_least_1"))
        self._require("learning_rate", 0 < self.learning_rate < float("inf"), Message("rule.above_0"))

    def _train(self, vectors: Floats, labels: Labels) -> Arrays:
        from subsumo.articles.baselines.ranking_loss import train_layers

        return train_layers(vectors, labels, self)

    def _scores(self, vectors: Floats, learned: Arrays) -> Floats:
        state = np.tanh(vectors @ learned["hidden"] + learned["hidden_bias"])
        return np.asarray(state @ learned["output"] + learned["output_bias"])


@dataclass(kw_only=True, eq=False)
class TextCNNMLL(SPM):
    """A baseline: DPAM's encoder, trained on BP-MLL's error in place of the pair softmax.

    Args:
        bound: The limit on an output's size.

    Example:
        >>> TextCNNMLL(thresholds="linear").method
        'textcnn-mll'
    """

    method: ClassVar[str] = "textcnn-mll"

    # With the original's 1, the outputs saturate before the filters have learned.
    bound: float = 5.0

    def check_options(self) -> None:
        super().check_options()
        self._require("bound", 0 < self.bound <= _WIDEST_BOUND, Message("rule.up_to", limit=_WIDEST_BOUND))
        self._require("attention", self.attention == "none", Message("rule.for_this_method", value="none"))
        self._require("negatives", not self.negatives, Message("rule.for_this_method", value=0))
        self._require(
            "thresholds",
            self.thresholds in get_args(predictor.Kind),
            Message("rule.one_of", choices=", ".join(get_args(predictor.Kind))),
        )

    def _objective(self) -> "type[Objective]":
        from subsumo.articles.baselines.ranking_loss import RankingObjective

        return RankingObjective
