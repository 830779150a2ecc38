"""The flags that `analyze` and `batch analyze` share: one for each field of `AnalysisOptions`."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from subsumo.cli.options import (
    ModelOption,
    PrecedentsOption,
    PrecisionOption,
    RecallBias,
    RecallOption,
    SimilarOption,
    StatuteOption,
    TaggerOption,
)

_Skip = Annotated[
    list[str] | None,
    typer.Option(
        metavar="STEPS",
        help="Leave out, as in tag,cite: explain, characterise, match, cite, tag, values, search.",
    ),
]


def _flags(
    *,
    model: ModelOption = None,
    precedents: PrecedentsOption = None,
    similar: SimilarOption = 5,
    statute: StatuteOption = None,
    precision: PrecisionOption = None,
    recall: RecallOption = None,
    tagger: TaggerOption = None,
    recall_bias: RecallBias = 0.0,
    skip: _Skip = None,
) -> None:
    """Only its signature is used. The record's own would import NumPy, for which `--help` should not wait."""


def with_analysis_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command those flags in the place of its `**options`, which then holds the statutes' articles."""

    @functools.wraps(command)
    def run(*arguments: Any, statute: list[str] | None = None, **flags: Any) -> None:
        from subsumo.courts.catalogues import read_statutes

        command(*arguments, statute=read_statutes(statute or (), encoding=flags.get("encoding")), **flags)

    own = [p for p in inspect.signature(command).parameters.values() if p.kind is not p.VAR_KEYWORD]
    parameters = [*own, *inspect.signature(_flags).parameters.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
