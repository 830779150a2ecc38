"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def _reading(help_: str, metavar: str = "NAME") -> Any:
    return typer.Option(help=help_, metavar=metavar, rich_help_panel="Reading")


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="For people, or JSON Lines.")]
OutputOption = Annotated[Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")]
ModelArgument = Annotated[str, typer.Argument(metavar="MODEL", help="A model's folder, or a bundled name.")]
IdColumn = Annotated[str | None, _reading("The column or field with each row's id.")]
TextColumn = Annotated[str | None, _reading("The column or field with the text.")]
LabelColumn = Annotated[str | None, _reading("The column or field with the articles.")]
InputFormat = Annotated[str | None, _reading("Where no file name tells it: csv, jsonl, html and so on.", "FORMAT")]
