"""Legal entities at three levels: the ontology, the taggers, which follow scikit-learn, and their scores."""

from subsumo.entities.folds import cross_validate
from subsumo.entities.metrics import EntityEvaluation, compare
from subsumo.entities.network.distilled import Distilled
from subsumo.entities.network.encoder import EncoderTagger
from subsumo.entities.ontology import Ontology
from subsumo.entities.paper.crf import CRF
from subsumo.entities.paper.knn import KNN
from subsumo.entities.paper.mlp import MLP
from subsumo.entities.tagger import Tagger
from subsumo.entities.wikipedia import wikipedia_corpus

METHODS: dict[str, type[Tagger]] = {tagger.method: tagger for tagger in (Distilled, EncoderTagger, MLP, CRF, KNN)}

__all__ = [
    "CRF",
    "KNN",
    "METHODS",
    "MLP",
    "Distilled",
    "EncoderTagger",
    "EntityEvaluation",
    "Ontology",
    "Tagger",
    "compare",
    "cross_validate",
    "wikipedia_corpus",
]
