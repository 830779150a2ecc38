"""The settings of the tagging network."""

from dataclasses import dataclass

from subsumo._core.estimator import Estimator
from subsumo.errors import require_extra
from subsumo.messages import Message

AUTOMATIC, NO_ENCODER = "auto", "none"


@dataclass(kw_only=True, eq=False)
class NetworkOptions(Estimator):
    """The settings of the tagging network, which `Distilled` and `EncoderTagger` take.

    Args:
        encoder: A pretrained encoder's name or folder; "auto" to choose one by the corpus's language; or "none".
        width: The size of the network's layers.
        epochs: Passes over the corpus. By default, more for a smaller one.
        dropout: The dropout rate.
        learning_rate: AdamW's highest rate.
        min_texts: Keep only words that this many texts hold. Raise it to keep names out of a tagger that you share.
        device: A PyTorch device. "auto" is CUDA where there is one, and else the CPU.
    """

    encoder: str = AUTOMATIC
    width: int = 128
    epochs: int | None = None
    dropout: float = 0.2
    learning_rate: float = 0.004
    min_texts: int = 1
    device: str = "auto"

    def check_options(self) -> None:
        super().check_options()
        require_extra("train", Message("task.train_tagger"), "torch")
        for name in ("width", "learning_rate", "min_texts"):
            self._require(name, 0 < getattr(self, name) < float("inf"), Message("rule.above_0"))
        self._require("epochs", self.epochs is None or self.epochs >= 1, Message("rule.at_least_1"))
        self._require("dropout", 0 <= self.dropout < 1, Message("rule.fraction"))
