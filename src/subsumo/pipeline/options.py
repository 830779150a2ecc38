"""The options of an analysis, which the function, the command, the API and the batch all build."""

import inspect
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TypeVar

from subsumo.articles import ArticleModel
from subsumo.courts.catalogues import as_articles
from subsumo.entities import Tagger
from subsumo.errors import OptionError
from subsumo.messages import Message
from subsumo.precedents.index import Index
from subsumo.records import Article
from subsumo.registry.loading import Name

_Function = TypeVar("_Function", bound=Callable[..., object])
IndexChoice = Index | str | PathLike[str]

# The steps that add to an analysis. The others settle its articles, and later steps need them.
OPTIONAL_STEPS = ("explain", "characterise", "match", "cite", "tag", "values", "search")


@dataclass(frozen=True, kw_only=True)
class AnalysisOptions:
    """How cases are analysed.

    Args:
        model: An article model, its folder or a bundled name. By default the router chooses for each text.
        statute: Articles whose wording is shown, or their file. Those of the model's laws that it never learned may
            be suggested.
        tagger: An entity tagger, its folder or a bundled name. By default the text's language chooses.
        recall_bias: Above 0 marks more entities, and below 0 only the surer.
        precedents: An index of decided cases, or its file. Of a list, the one made with the model is searched.
        similar: How many similar cases to give.
        precision: Choose articles by the threshold that gave this precision on held-out cases.
        recall: The same for a recall. Give at most one of the two.
        skip: Steps to leave out, as a list or as "tag,cite". They may be explain, characterise, match, cite, tag,
            values and search. The same articles are suggested without them.

    Example:
        >>> AnalysisOptions(model="echr", recall=0.9).similar
        5
    """

    model: ArticleModel | Name | None = None
    statute: Iterable[Article] = ()
    tagger: Tagger | Name | None = None
    recall_bias: float = 0.0
    precedents: IndexChoice | Sequence[IndexChoice] | None = None
    similar: int = 5
    precision: float | None = None
    recall: float | None = None
    skip: Collection[str] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "statute", tuple(as_articles(self.statute)))
        object.__setattr__(self, "skip", _skipped(self.skip or ()))


def _skipped(given: Collection[str]) -> tuple[str, ...]:
    """The steps that are named, in their own order."""
    names = re.findall(r"[^\s,，、]+", (given if isinstance(given, str) else ",".join(map(str, given))).lower())
    if others := [name for name in names if name not in OPTIONAL_STEPS]:
        raise OptionError(Message("cannot_skip", step=repr(others[0]), steps=", ".join(OPTIONAL_STEPS)))
    return tuple(name for name in OPTIONAL_STEPS if name in names)


def takes_options(function: _Function) -> _Function:
    """Show a function's `**options` as the fields of `AnalysisOptions`, to `help` and to editors that inspect it."""
    signature = inspect.signature(function)
    own = [parameter for parameter in signature.parameters.values() if parameter.kind is not parameter.VAR_KEYWORD]
    fields = inspect.signature(AnalysisOptions).parameters
    listed = signature.replace(
        parameters=[*own, *(fields[name] for name in fields if name not in signature.parameters)]
    )
    function.__signature__ = listed  # type: ignore[attr-defined]
    return function
