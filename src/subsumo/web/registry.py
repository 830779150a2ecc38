"""The models and indexes that were named at the start. A request chooses among their short names, never a path."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from subsumo.articles import ArticleModel, Index
from subsumo.errors import OptionError
from subsumo.pipeline.analyzer import OTHER_LANGUAGE, Analyzer, TaggerChoice
from subsumo.records import Analysis, Article, Document
from subsumo.registry import loading

_Item = TypeVar("_Item")


class ModelRegistry:
    """The first of `own_models` is the default. Without any, the text's language picks a bundled one."""

    def __init__(
        self,
        own_models: Iterable[loading.Name] = (),
        precedents: Iterable[loading.Name] = (),
        *,
        statute: Iterable[Article] = (),
        tagger: TaggerChoice = None,
    ) -> None:
        own = _by_short_name(own_models)
        bundled = {name: name for name, found in loading.bundled_manifests().items() if found["kind"] == "articles"}
        self.default_model = next(iter(own), None)
        self.models = {name: loading.load_article_model(path) for name, path in (own | bundled).items()}
        self.indexes = {name: Index(path) for name, path in _by_short_name(precedents).items()}
        self._statute, self._tagger = list(statute), None if tagger is None else loading.load_tagger(tagger)
        for index in self.indexes.values():
            index.check()

    def analyze(
        self, document: Document, model: str | None, precedents: str | None, *, similar: int, recall_bias: float
    ) -> Analysis:
        """With `precedents` None, it searches an index made with the model, or else the first. With "", none."""
        name = model or self.default_model or loading.bundled_for(document.text).name_
        chosen = _named("model", name, self.models)
        index = _named("index", precedents, self.indexes) if precedents else None
        analyzer = Analyzer(
            chosen,
            statute=self._statute,
            tagger=self._tagger,
            recall_bias=recall_bias,
            precedents=self._usual_index(chosen) if precedents is None else index,
            similar=similar,
        )
        analysis = analyzer(document)
        # Nobody who left the choice to the server needs to hear that its index is for other cases.
        warnings = tuple(warning for warning in analysis.warnings if precedents or warning != OTHER_LANGUAGE)
        return replace(analysis, model=name, warnings=warnings)

    def _usual_index(self, model: ArticleModel) -> Index | None:
        return min(self.indexes.values(), key=lambda index: not index.fits(model), default=None)


def _by_short_name(paths: Iterable[loading.Name]) -> dict[str, loading.Name]:
    named: dict[str, loading.Name] = {}
    for path in paths:
        name = Path(path).resolve().name
        if name in loading.bundled_names() and path != name:
            name = f"{name} (own)"
        if named.setdefault(name, path) != path:
            raise OptionError(f"{named[name]} and {path} would both be called {name}. Rename one.")
    return named


def _named(kind: str, name: str, items: Mapping[str, _Item]) -> _Item:
    if name not in items:
        raise OptionError(f"This server has no {kind} of that name. It has: {', '.join(items) or 'none'}.")
    return items[name]
