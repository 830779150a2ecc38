"""A workspace: one folder, with an SQLite file and the learned models."""

import zipfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import IO, Any

from subsumo.formats.output import json_line
from subsumo.messages import Message, at
from subsumo.workspace.cases import Cases
from subsumo.workspace.database import FILE_NAME, Database
from subsumo.workspace.errors import WorkspaceError
from subsumo.workspace.models import Models
from subsumo.workspace.precedents import Precedents
from subsumo.workspace.statutes import Statutes


class Workspace:
    """Opening it makes the folder, which only its owner may read, and brings an earlier format up to date."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder).expanduser().absolute()
        database = Database(self.folder / FILE_NAME)
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with database.transaction(writing=True):
                pass
        except OSError as error:
            raise WorkspaceError(at(folder, Message("workspace_unreachable", reason=error.strerror))) from error
        except WorkspaceError as error:
            raise WorkspaceError(at(folder, error)) from error
        self.cases, self.statutes, self.precedents = Cases(database), Statutes(database), Precedents(database)
        self.models = Models(database, self.folder / "models")

    def training_rows(self) -> Iterator[dict[str, Any]]:
        """Every review as `articles train` reads it."""
        return (case.work.training_row(case.name, case.text) for case in self.cases.all(only_reviews=True))

    def export(self, stream: IO[bytes]) -> None:
        """Write everything as a zip of JSON Lines and model folders, which the commands read."""
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            cases = ({"id": case.name, "text": case.text, **asdict(case.work)} for case in self.cases.all())
            _write(archive, "cases.jsonl", cases)
            _write(archive, "reviewed.jsonl", self.training_rows())
            precedents = ({"id": own.name, "text": text, **vars(own)} for own, text in self.precedents.all())
            _write(archive, "precedents.jsonl", precedents)
            for number, articles in self.statutes.each():
                _write(archive, f"statutes/{number}.jsonl", (article.to_dict() for article in articles))
            for version in self.models.versions():
                for file in sorted(self.models.folder_of(version.number).glob("*")):
                    archive.write(file, file.relative_to(self.folder), zipfile.ZIP_STORED)


def _write(archive: zipfile.ZipFile, name: str, rows: Iterable[Mapping[str, object]]) -> None:
    with archive.open(name, "w", force_zip64=True) as file:
        for row in rows:
            file.write(json_line(row).encode())
