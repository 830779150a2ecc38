"""Which articles apply to a case: the models, which follow scikit-learn, and their scores."""

from importlib import import_module
from typing import Any

from subsumo.articles.baselines.ml_knn import MLKNN
from subsumo.articles.baselines.networks import BPMLL, TextCNNMLL
from subsumo.articles.baselines.pop import POP
from subsumo.articles.baselines.svms import BSVM, CC
from subsumo.articles.dpam.variants import DPAM, DPM, SPAM, SPM
from subsumo.articles.ensemble.joined import Joined
from subsumo.articles.metrics import Evaluation
from subsumo.articles.model import ArticleModel
from subsumo.articles.transformer.encoded import Encoded
from subsumo.articles.zero_shot import ZeroShotRanker

METHODS: dict[str, type[ArticleModel]] = {
    model.method: model for model in (Joined, Encoded, DPAM, DPM, SPAM, SPM, POP, BSVM, MLKNN, BPMLL, CC, TextCNNMLL)
}
DEFAULT_METHOD = Joined.method
Matcher = ZeroShotRanker

__all__ = [
    "BPMLL",
    "BSVM",
    "CC",
    "DEFAULT_METHOD",
    "DPAM",
    "DPM",
    "METHODS",
    "MLKNN",
    "POP",
    "SPAM",
    "SPM",
    "ArticleModel",
    "Encoded",
    "Evaluation",
    "Index",
    "Joined",
    "Matcher",
    "TextCNNMLL",
    "ZeroShotRanker",
]


def __getattr__(name: str) -> Any:
    # `Index` was released here. It lives in a later layer, which this one cannot import as it loads.
    if name == "Index":
        return import_module("subsumo.precedents.index").Index
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
