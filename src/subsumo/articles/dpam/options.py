"""DPAM's settings."""

from dataclasses import dataclass
from typing import Literal, get_args

from subsumo._core.estimator import Estimator
from subsumo.articles.thresholds import predictor
from subsumo.errors import require_extra
from subsumo.messages import Message

Attention = Literal["none", "weighted", "added"]
Thresholds = Literal["cutting-point", "linear", "article", "case", "printed"]


@dataclass(kw_only=True, eq=False)
class NetworkOptions(Estimator):
    """The settings of DPAM's network, which `Joined` and `Encoded` also take.

    Args:
        embedding_width: The size of a word vector.
        tune_vectors: Whether the word vectors are trained further.
        widths: The convolution's window sizes, in words.
        filters: How many filters each window size has.
        attention: How Eq. 1 enters the loss: "weighted" multiplies each pair's term, "added" adds its logarithm, and
            "none" leaves it out.
        burn_in: The steps before the attention starts. By default a third of them, and at most 1,000.
        thresholds: How the set is chosen. "case" and "article" learn a threshold for each article, which with "case"
            also moves with the case. "cutting-point" and "linear" are fitted after training. "printed" is Eq. 3 and 4
            as the paper prints them.
        sharpness: k in the margin k (log p - log t).
        negatives: Negative samples for each pair. With 0, the softmax is exact.
        l2: The weight of Eq. 5's penalty on the squared norm.
        dropout: The dropout rate on the encoding.
        learning_rate: Adam's rate, which falls to zero over the second half of training.
        batch_size: Cases in a step.
        epochs: Passes over the cases. By default 16; more for under 300 steps, and as few as 6 for a large set.
        patience: Training stops after so many epochs without a gain on held-out cases.
        device: A PyTorch device. "auto" is CUDA where there is one, and else the CPU.
    """

    # The two sizes of 128 are from the authors' code, and the other defaults were chosen on validation cases.
    embedding_width: int = 128
    tune_vectors: bool = True
    widths: tuple[int, ...] = (1, 2, 3)
    filters: int = 128
    attention: Attention = "weighted"
    burn_in: int | None = None
    thresholds: Thresholds = "case"
    sharpness: float = 2.0
    negatives: int = 0
    l2: float = 1e-6
    dropout: float = 0.4
    learning_rate: float = 0.002
    batch_size: int = 32
    epochs: int | None = None
    patience: int = 4
    device: str = "auto"

    @property
    def cut(self) -> predictor.Kind | None:
        """How the set is decided after training, if the network does not learn its thresholds."""
        return self.thresholds if self.thresholds in ("cutting-point", "linear") else None

    def check_options(self) -> None:
        super().check_options()
        require_extra("train", Message("task.train_model"), "torch", "gensim")
        for name in ("embedding_width", "filters", "batch_size", "patience", "sharpness", "learning_rate"):
            self._require(name, 0 < getattr(self, name) < float("inf"), Message("rule.above_0"))
        for name in ("negatives", "l2"):
            self._require(name, 0 <= getattr(self, name) < float("inf"), Message("rule.not_negative"))
        self._require("widths", min(self.widths, default=0) >= 1, Message("rule.positive_numbers"))
        self._require("burn_in", self.burn_in is None or self.burn_in >= 0, Message("rule.not_negative"))
        self._require("epochs", self.epochs is None or self.epochs >= 1, Message("rule.at_least_1"))
        self._require("dropout", 0 <= self.dropout < 1, Message("rule.fraction"))
        for name, choices in ("attention", get_args(Attention)), ("thresholds", get_args(Thresholds)):
            self._require(name, getattr(self, name) in choices, Message("rule.one_of", choices=", ".join(choices)))
