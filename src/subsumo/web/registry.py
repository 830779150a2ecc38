"""The models and indexes that were named at the start. A request chooses among their short names, never a path."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from subsumo.articles import ArticleModel
from subsumo.entities import Tagger
from subsumo.errors import OptionError
from subsumo.messages import Message
from subsumo.pipeline.analyzer import Analyzer
from subsumo.pipeline.options import AnalysisOptions
from subsumo.precedents.index import Index
from subsumo.records import Analysis, Article, Document
from subsumo.registry import loading

_Item = TypeVar("_Item")


class ModelRegistry:
    """The first of `own_models` is the default. Without any, the router picks a bundled one."""

    def __init__(
        self,
        own_models: Iterable[loading.Name] = (),
        precedents: Iterable[loading.Name] = (),
        *,
        statute: Iterable[Article] = (),
        tagger: Tagger | loading.Name | None = None,
    ) -> None:
        own = _by_short_name(own_models)
        bundled = {name: name for name, found in loading.bundled_manifests().items() if found["kind"] == "articles"}
        self.default_model = next(iter(own), None)
        self.models = {name: loading.load_article_model(path) for name, path in (own | bundled).items()}
        self.indexes = {name: Index(path) for name, path in _by_short_name(precedents).items()}
        self._options = AnalysisOptions(
            statute=list(statute), tagger=None if tagger is None else loading.load_tagger(tagger)
        )
        for index in self.indexes.values():
            index.check()

    def analyze(
        self, document: Document, model: str | None, precedents: str | None, *, similar: int, recall_bias: float
    ) -> Analysis:
        """With `precedents` None, it searches an index made with the model, or else the first. With "", none."""
        name, indexes = model or self.default_model, list(self.indexes.values()) if precedents is None else []
        options = replace(
            self.options_for(model),
            precedents=self.index(precedents) if precedents else indexes,
            similar=similar,
            recall_bias=recall_bias,
        )
        analysis = Analyzer(options)(document)
        return replace(analysis, model=name, models=(name,)) if name else analysis

    def options_for(self, model: str | None) -> AnalysisOptions:
        """The options that the server was started with, and the model of this name or else the default."""
        name = model or self.default_model
        return replace(self._options, model=_named(Message("kind.model"), name, self.models) if name else None)

    def index(self, name: str) -> Index:
        return _named(Message("kind.index"), name, self.indexes)

    def name_of(self, model: ArticleModel) -> str:
        """Its short name. The model's own is the path by which it was loaded."""
        return next(name for name, own in self.models.items() if own is model)


def _by_short_name(paths: Iterable[loading.Name]) -> dict[str, loading.Name]:
    named: dict[str, loading.Name] = {}
    for path in paths:
        name = Path(path).resolve().name
        if name in loading.bundled_names() and path != name:
            name = f"{name} (own)"
        if named.setdefault(name, path) != path:
            raise OptionError(Message("names_collide", named=named[name], path=path, name=name))
    return named


def _named(kind: str, name: str, items: Mapping[str, _Item]) -> _Item:
    if name not in items:
        raise OptionError(Message("not_offered", kind=kind, items=", ".join(items) or "none"))
    return items[name]
