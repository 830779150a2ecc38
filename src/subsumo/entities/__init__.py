"""Legal entities at three levels: the ontology, the taggers, which follow scikit-learn, and their scores."""

from subsumo.entities.baselines.crf import CRF
from subsumo.entities.baselines.knn import KNN
from subsumo.entities.baselines.mlp import MLP
from subsumo.entities.cross_validation import cross_validate
from subsumo.entities.metrics import EntityEvaluation, compare
from subsumo.entities.neural.distilled import Distilled
from subsumo.entities.neural.encoder import EncoderTagger
from subsumo.entities.neural.segmented import Segmented
from subsumo.entities.ontology.classes import Ontology
from subsumo.entities.tagger import Tagger
from subsumo.entities.wikipedia import wikipedia_corpus

METHODS: dict[str, type[Tagger]] = {
    tagger.method: tagger for tagger in (Distilled, EncoderTagger, Segmented, MLP, CRF, KNN)
}

__all__ = [
    "CRF",
    "KNN",
    "METHODS",
    "MLP",
    "Distilled",
    "EncoderTagger",
    "EntityEvaluation",
    "Ontology",
    "Segmented",
    "Tagger",
    "compare",
    "cross_validate",
    "wikipedia_corpus",
]
