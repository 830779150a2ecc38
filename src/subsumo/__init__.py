"""Subsumo says which articles of the law apply to a case.

>>> import subsumo
>>> subsumo.analyze("被告人甲某撬开门锁，窃取现金3000元。").articles[0].id
'264'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from subsumo import _moved
from subsumo.version import __version__

if TYPE_CHECKING:
    from subsumo.anonymization import Anonymized, Anonymizer, anonymize
    from subsumo.courts.catalogues import read_catalogue
    from subsumo.courts.coverage import Coverage
    from subsumo.errors import SubsumoError
    from subsumo.extraction import Extraction, Extractor, extract
    from subsumo.formats.corpora.annotated import read_corpus
    from subsumo.formats.readers import read_cases, read_documents
    from subsumo.formats.tables.rows import Columns
    from subsumo.ingestion import Ingestion
    from subsumo.pipeline.analyzer import Analyzer, analyze
    from subsumo.pipeline.options import AnalysisOptions
    from subsumo.precedents.index import Index
    from subsumo.records import Analysis, Annotated, Article, Case, Document, Mention
    from subsumo.registry.loading import load
    from subsumo.training.checkpoints import Checkpoints

__all__ = [
    "Analysis",
    "AnalysisOptions",
    "Analyzer",
    "Annotated",
    "Anonymized",
    "Anonymizer",
    "Article",
    "Case",
    "Checkpoints",
    "Columns",
    "Coverage",
    "Document",
    "Extraction",
    "Extractor",
    "Index",
    "Ingestion",
    "Mention",
    "SubsumoError",
    "__version__",
    "analyze",
    "anonymize",
    "extract",
    "load",
    "read_cases",
    "read_catalogue",
    "read_corpus",
    "read_documents",
]

# Imported on first use, so that `subsumo --help` does not wait for NumPy and Numba.
_HOMES = (
    "errors",
    "records",
    "formats.readers",
    "formats.corpora.annotated",
    "courts.catalogues",
    "ingestion",
    "extraction",
    "training.checkpoints",
    "courts.coverage",
    "precedents.index",
    "registry.loading",
    "pipeline.analyzer",
    "anonymization",
)

_moved.install()


def __getattr__(name: str) -> object:
    if name in __all__:
        modules = (import_module(f"{__name__}.{home}") for home in _HOMES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))
    if name == "entities" or f"{__name__}.{name}" in _moved.MODULES:  # `load` imports it only for a tagger.
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
