"""Subsumo says which articles of the law apply to a case.

>>> import subsumo
>>> subsumo.analyze(facts).articles  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING

from subsumo.version import __version__

if TYPE_CHECKING:
    from subsumo.articles import Index
    from subsumo.courts.catalogues import read_catalogue
    from subsumo.errors import SubsumoError
    from subsumo.formats.corpora.annotated import read_corpus
    from subsumo.formats.readers import read_cases, read_documents
    from subsumo.formats.tables.rows import Columns
    from subsumo.ingestion import Ingestion
    from subsumo.pipeline.analyzer import analyze
    from subsumo.records import Analysis, Annotated, Article, Case, Document, Mention
    from subsumo.registry.loading import load
    from subsumo.training.checkpoints import Checkpoints

__all__ = [
    "Analysis",
    "Annotated",
    "Article",
    "Case",
    "Checkpoints",
    "Columns",
    "Document",
    "Index",
    "Ingestion",
    "Mention",
    "SubsumoError",
    "__version__",
    "analyze",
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
    "training.checkpoints",
    "articles",
    "registry.loading",
    "pipeline.analyzer",
)


def __getattr__(name: str) -> object:
    if name in __all__:
        modules = (import_module(f"{__name__}.{home}") for home in _HOMES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
