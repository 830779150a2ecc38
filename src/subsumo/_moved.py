"""Import paths of earlier releases, for the programs that were written against them. Subsumo itself uses none."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# Each released module that has moved, and where it is now.
MODULES = {
    "subsumo.analysis": "subsumo.pipeline.analyzer",
    "subsumo.articles.aims": "subsumo.articles.thresholds.operating_points",
    "subsumo.articles.cuts": "subsumo.articles.thresholds.predictor",
    "subsumo.articles.dpam.peaks": "subsumo.articles.dpam.quantised_pooling",
    "subsumo.articles.encoded": "subsumo.articles.transformer.encoded",
    "subsumo.articles.fine_tuning": "subsumo.articles.transformer.fine_tuning",
    "subsumo.articles.join": "subsumo.articles.ensemble.stacker",
    "subsumo.articles.joined": "subsumo.articles.ensemble.joined",
    "subsumo.articles.key_table": "subsumo.articles.features.hash_table",
    "subsumo.articles.keywords": "subsumo.articles.linear.scorers",
    "subsumo.articles.linear": "subsumo.articles.linear.weights",
    "subsumo.articles.passage_head": "subsumo.articles.transformer.passage_head",
    "subsumo.articles.scope": "subsumo.articles.domain_check",
    "subsumo.articles.similar": "subsumo.precedents",
    "subsumo.articles.similar.bags": "subsumo.precedents.term_vectors",
    "subsumo.articles.similar.database": "subsumo.precedents.database",
    "subsumo.articles.similar.index": "subsumo.precedents.index",
    "subsumo.articles.similar.ranking": "subsumo.precedents.ranking",
    "subsumo.articles.svm": "subsumo.articles.linear.svm",
    "subsumo.articles.term_weights": "subsumo.articles.linear.learners",
    "subsumo.articles.terms": "subsumo.articles.features.vectoriser",
    "subsumo.articles.thresholds": "subsumo.articles.thresholds.tuning",
    "subsumo.articles.untrained": "subsumo.articles.zero_shot",
    "subsumo.blas": "subsumo._core.blas",
    "subsumo.calibration": "subsumo._core.calibration",
    "subsumo.cli.analyze": "subsumo.cli.commands.analyze",
    "subsumo.cli.articles": "subsumo.cli.commands.articles",
    "subsumo.cli.batch": "subsumo.cli.commands.batch",
    "subsumo.cli.corpora": "subsumo.cli.commands.corpora",
    "subsumo.cli.entities": "subsumo.cli.commands.entities",
    "subsumo.cli.index": "subsumo.cli.commands.index",
    "subsumo.cli.ingest": "subsumo.cli.commands.ingest",
    "subsumo.cli.serve": "subsumo.cli.commands.serve",
    "subsumo.compute": "subsumo._core.compute",
    "subsumo.courts.echr.findings": "subsumo.courts.echr.rulings.findings",
    "subsumo.courts.echr.formulas": "subsumo.courts.echr.boilerplate",
    "subsumo.courts.prc.formulas": "subsumo.courts.prc.boilerplate",
    "subsumo.courts.prc.writing": "subsumo.courts.prc.normalisation",
    "subsumo.entities.folds": "subsumo.entities.cross_validation",
    "subsumo.entities.names": "subsumo.entities.ontology.names",
    "subsumo.entities.network": "subsumo.entities.neural",
    "subsumo.entities.network.base": "subsumo.entities.neural.base",
    "subsumo.entities.network.body": "subsumo.entities.neural.dilated_cnn",
    "subsumo.entities.network.distilled": "subsumo.entities.neural.distilled",
    "subsumo.entities.network.encoder": "subsumo.entities.neural.encoder",
    "subsumo.entities.network.naming": "subsumo.entities.neural.gazetteer",
    "subsumo.entities.network.options": "subsumo.entities.neural.options",
    "subsumo.entities.network.spelling": "subsumo.entities.neural.orthography",
    "subsumo.entities.network.tags": "subsumo.entities.neural.tags",
    "subsumo.entities.network.teaching": "subsumo.entities.neural.distillation",
    "subsumo.entities.network.training": "subsumo.entities.neural.training",
    "subsumo.entities.ontology": "subsumo.entities.ontology.classes",
    "subsumo.entities.paper": "subsumo.entities.baselines",
    "subsumo.entities.paper.crf": "subsumo.entities.baselines.crf",
    "subsumo.entities.paper.features": "subsumo.entities.baselines.features",
    "subsumo.entities.paper.knn": "subsumo.entities.baselines.knn",
    "subsumo.entities.paper.mlp": "subsumo.entities.baselines.mlp",
    "subsumo.entities.paper.perceptron": "subsumo.entities.baselines.perceptron",
    "subsumo.entities.scheme": "subsumo.entities.ontology.scheme",
    "subsumo.entities.titles": "subsumo.entities.ontology.titles",
    "subsumo.estimator": "subsumo._core.estimator",
    "subsumo.formats.conll": "subsumo.formats.corpora.conll",
    "subsumo.formats.corpora": "subsumo.formats.corpora.annotated",
    "subsumo.formats.docx": "subsumo.formats.documents.docx",
    "subsumo.formats.endings": "subsumo.formats.extensions",
    "subsumo.formats.html": "subsumo.formats.documents.html",
    "subsumo.formats.json_rows": "subsumo.formats.tables.json_rows",
    "subsumo.formats.kinds": "subsumo.formats.detection",
    "subsumo.formats.labels": "subsumo.formats.tables.labels",
    "subsumo.formats.markup": "subsumo.formats.documents.markup",
    "subsumo.formats.mediawiki": "subsumo.formats.corpora.mediawiki",
    "subsumo.formats.openlaw": "subsumo.formats.tables.openlaw",
    "subsumo.formats.paragraphs": "subsumo.formats.documents.paragraphs",
    "subsumo.formats.pdf": "subsumo.formats.documents.pdf",
    "subsumo.formats.rows": "subsumo.formats.tables.rows",
    "subsumo.formats.tables": "subsumo.formats.tables.sheets",
    "subsumo.models": "subsumo.registry.loading",
    "subsumo.store": "subsumo.storage.folders",
    "subsumo.text.numbering": "subsumo.text.word_ids",
    "subsumo.torch_devices": "subsumo._core.devices",
    "subsumo.training.learner": "subsumo.training.trainer",
    "subsumo.training.ranks": "subsumo.training.process_group",
    "subsumo.web.shelf": "subsumo.web.registry",
}
# Each released name that has changed. It is in the module's new place, unless another module is given.
_NAMES = {
    "subsumo.articles.aims:TradeOff": "OperatingPoint",
    "subsumo.articles.aims:aimed_at": "choose_operating_point",
    "subsumo.articles.aims:trade_offs": "operating_points",
    "subsumo.articles.cuts:Cut": "ThresholdPredictor",
    "subsumo.articles.dpam.encoder:credit": "attribute",
    "subsumo.articles.dpam.network:Committee": "NetworkEnsemble",
    "subsumo.articles.dpam.peaks:Peaks": "QuantisedMaxPool",
    "subsumo.articles.dpam.training:Trainer": "NetworkTraining",
    "subsumo.articles.join:Join": "Stacker",
    "subsumo.articles.join:fit_logistic": "subsumo._core.calibration:fit_logistic",
    "subsumo.articles.key_table:KeyTable": "HashTable",
    "subsumo.articles.keywords:Keywords": "LinearScorers",
    "subsumo.articles.keywords:train_keywords": "train_linear_scorers",
    "subsumo.articles.linear:Strongest": "TopKLinear",
    "subsumo.articles.scope:Scope": "DomainCheck",
    "subsumo.articles.scope:Staples": "FrequentTerms",
    "subsumo.articles.similar.bags:bag_of": "term_vector",
    "subsumo.articles.similar.database:Viewer": "IndexedModel",
    "subsumo.articles.term_weights:Lesson": "LinearLearner",
    "subsumo.articles.terms:Lexicon": "NgramVectoriser",
    "subsumo.articles.terms:Reading": "Features",
    "subsumo.articles.untrained:Matcher": "ZeroShotRanker",
    "subsumo.batch.folder:Receipt": "ShardManifest",
    "subsumo.cli.options:by_ending": "by_extension",
    "subsumo.courts.echr.formulas:is_formula": "is_boilerplate",
    "subsumo.courts.prc.formulas:is_formula": "is_boilerplate",
    "subsumo.courts:is_formula": "is_boilerplate",
    "subsumo.entities.network.body:Body": "DilatedCNN",
    "subsumo.entities.network.naming:Naming": "ClassGazetteer",
    "subsumo.entities.network.spelling:Spelling": "OrthographicFeatures",
    "subsumo.entities.network.teaching:teach": "soft_targets",
    "subsumo.entities.network.training:Lesson": "Targets",
    "subsumo.formats.endings:ending": "extension",
    "subsumo.formats.kinds:kind_of": "detect_format",
    "subsumo.models:bundled_for": "subsumo.registry.routing:bundled_for",
    "subsumo.store:fingerprint": "subsumo.storage.arrays:fingerprint",
    "subsumo.store:nested": "subsumo.storage.arrays:nested",
    "subsumo.store:packed_words": "subsumo.storage.arrays:packed_words",
    "subsumo.store:part": "subsumo.storage.arrays:unnested",
    "subsumo.store:unpacked_words": "subsumo.storage.arrays:unpacked_words",
    "subsumo.training.learner:Learner": "Trainer",
    "subsumo.training.ranks:Ranks": "ProcessGroup",
    "subsumo.web.shelf:Shelf": "ModelRegistry",
}


def released_names(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for the module of this name, which finds what it held when it was released."""

    def find(name: str) -> Any:
        home, _, current = _NAMES.get(f"{module}:{name}", name).rpartition(":")
        home = home or MODULES.get(module, module)
        if name.startswith("__") or (home, current) == (module, name):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return getattr(import_module(home), current)

    return find


class _Finder:
    """Python asks it last, so only about a module that has no file."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in MODULES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = released_names(module.__name__)


def install() -> None:
    """Let the released paths be imported."""
    sys.meta_path.append(_Finder())
