"""Subsumo says which articles of the law apply to a case.

>>> import subsumo
>>> subsumo.analyze(facts).articles  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING

from subsumo.version import __version__

if TYPE_CHECKING:
    from subsumo.analysis import analyze
    from subsumo.articles import Index
    from subsumo.courts.catalogues import read_catalogue
    from subsumo.errors import SubsumoError
    from subsumo.formats.corpora import read_corpus
    from subsumo.formats.readers import read_cases, read_documents
    from subsumo.formats.rows import Columns
    from subsumo.ingestion import Ingestion
    from subsumo.models import load
    from subsumo.records import Analysis, Annotated, Article, Case, Document, Mention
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
    "formats.corpora",
    "courts.catalogues",
    "ingestion",
    "training.checkpoints",
    "articles",
    "models",
    "analysis",
)


def __getattr__(name: str) -> object:
    if name in __all__:
        modules = (import_module(f"{__name__}.{home}") for home in _HOMES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
