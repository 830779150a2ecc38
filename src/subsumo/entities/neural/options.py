"""The settings of the tagging network."""

from dataclasses import dataclass

from subsumo._core.estimator import Estimator
from subsumo.errors import require_extra

AUTOMATIC, NO_ENCODER = "auto", "none"


@dataclass(kw_only=True, eq=False)
class NetworkOptions(Estimator):
    """`docs/entities.md` explains each."""

    encoder: str = AUTOMATIC
    width: int = 128
    epochs: int | None = None
    dropout: float = 0.2
    learning_rate: float = 0.004
    min_texts: int = 1
    device: str = "auto"

    def check_options(self) -> None:
        super().check_options()
        require_extra("train", "Training this tagger", "torch")
        for name in ("width", "learning_rate", "min_texts"):
            self._require(name, 0 < getattr(self, name) < float("inf"), "above 0")
        self._require("epochs", self.epochs is None or self.epochs >= 1, "at least 1")
        self._require("dropout", 0 <= self.dropout < 1, "from 0 to below 1")
