"""The options that several commands share."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from subsumo._core.estimator import Estimator
from subsumo._moved import released_names
from subsumo.errors import OptionError
from subsumo.formats.extensions import BY_EXTENSION, extension
from subsumo.messages import Message

_Model = TypeVar("_Model", bound=Estimator)
_Format = TypeVar("_Format", bound=StrEnum)

_SHEETS_NOT_WRITTEN = (".tsv", ".tab", ".xls", ".xlsm", ".xlsb", ".ods", ".et")


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class AnalysisFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"
    CSV = "csv"
    XLSX = "xlsx"


class ScoresFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"
    CSV = "csv"
    XLSX = "xlsx"


class RowsFormat(StrEnum):
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"


class CorpusFormat(StrEnum):
    JSON = "json"
    CONLL = "conll"
    CSV = "csv"
    XLSX = "xlsx"


def format_for(output: Path | None, formats: type[_Format]) -> _Format:
    """The format that the output's ending names, or else the first of `formats`."""
    suffix = extension(str(output))
    named = BY_EXTENSION.get(suffix, "text").replace("jsonl", "json")
    if named not in ("text", *formats) or suffix in _SHEETS_NOT_WRITTEN:
        raise OptionError(Message("output_format_unknown", suffix=suffix, formats=", ".join(formats)))
    return next((format_ for format_ in formats if format_ == named), next(iter(formats)))


def by_extension() -> Any:
    return typer.Option("--format", case_sensitive=False, help="By default, by the output's ending, or the first.")


def setting(help_: str, *names: str, metavar: str | None = None) -> Any:
    """An option of the model's class. Left out, it has the method's own default."""
    return typer.Option(*names, help=help_, metavar=metavar, rich_help_panel="Model settings")


def configured(methods: Mapping[str, type[_Model]], method: str, options: Mapping[str, object]) -> _Model:
    """An untrained model with those of a command's `options` that are settings and were given."""
    if method.lower() not in methods:
        raise OptionError(Message("unknown_method", method=method, methods=", ".join(methods)))
    settings = {name for kind in methods.values() for name in kind().get_params()}
    model = methods[method.lower()]()
    model.set_params(**{name: options[name] for name in settings if options[name] is not None}).check_options()
    return model


def whole_numbers(option: str, text: str | None) -> tuple[int, ...] | None:
    try:
        return None if text is None else tuple(map(int, text.replace(",", " ").split()))
    except ValueError:
        raise OptionError(Message("whole_numbers_expected", option=option, text=repr(text))) from None


def _reading(help_: str, metavar: str = "NAME") -> Any:
    return typer.Option(help=help_, metavar=metavar, rich_help_panel="Reading")


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="For people, or JSON Lines.")]
OutputOption = Annotated[Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")]
ModelArgument = Annotated[str, typer.Argument(metavar="MODEL", help="A model's folder, or a bundled name.")]
IdColumn = Annotated[str | None, _reading("The column or field with each row's id.")]
TextColumn = Annotated[str | None, _reading("The column or field with the text.")]
LabelColumn = Annotated[str | None, _reading("The column or field with the articles.")]
InputFormat = Annotated[str | None, _reading("Where no file name tells it: csv, jsonl, html and so on.", "FORMAT")]
EncodingOption = Annotated[str | None, _reading("Of text files, where it cannot be told: gb18030, big5 and so on.")]
RowsFormatOption = Annotated[RowsFormat | None, by_extension()]
CorpusFormatOption = Annotated[CorpusFormat | None, by_extension()]
EmbeddingsOption = Annotated[str | None, typer.Option(metavar="FILE", help="Word vectors in a word2vec format.")]
OntologyOption = Annotated[str | None, typer.Option(metavar="TABLE", help="Your own classes: yago, lkif and nerc.")]
StatuteOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FILE", help="A statute or catalogue: shows articles' text, and suggests untrained ones. May repeat."
    ),
]
TaggerOption = Annotated[str | None, typer.Option(help="An entity tagger: a folder or a bundled name.")]
PrecisionOption = Annotated[float | None, typer.Option(help="The share of chosen articles that should be right: 0.9.")]
RecallOption = Annotated[float | None, typer.Option(help="The share of right articles that should be chosen: 0.9.")]
CheckpointSeconds = Annotated[
    float, typer.Option(min=0, metavar="SECONDS", help="How often to save what a rerun of this command resumes from.")
]
ModelOption = Annotated[
    str | None, typer.Option(help="A model's folder or a bundled name. By default, the text chooses one.")
]
PrecedentsOption = Annotated[
    str | None, typer.Option(metavar="INDEX", help="Find similar cases in this index of decided ones.")
]
SimilarOption = Annotated[int, typer.Option(min=1, max=100, help="How many similar cases to give.")]
LawOption = Annotated[list[str] | None, typer.Option(help="Keep only this law's articles, as in 刑法. May repeat.")]
CurrentLawOption = Annotated[
    bool, typer.Option("--current-law", help="Give the Civil Code's articles for those of the laws that it replaced.")
]
MaskOption = Annotated[bool, typer.Option(help="Hide identity, phone and account numbers.")]
TypesOption = Annotated[str | None, typer.Option(metavar="YAGO.tsv", help="Take the pages' classes from this.")]
RecallBias = Annotated[float, typer.Option(help="Above 0 marks more entities, and below 0 only the surer. Try 1.")]


if not TYPE_CHECKING:  # Or mypy would accept any name here.
    __getattr__ = released_names(__name__)
