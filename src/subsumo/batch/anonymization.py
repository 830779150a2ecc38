"""The job that gives the rows of `subsumo anonymize`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from subsumo.anonymization import Anonymizer
from subsumo.anonymization.files.reading import anonymized_outcome
from subsumo.batch.jobs import Work, _OnDocuments
from subsumo.batch.shards import Item, Line, Skipped
from subsumo.errors import InputError
from subsumo.formats.output import json_line
from subsumo.ingestion import why_unread


@dataclass(kw_only=True)
class Anonymize(_OnDocuments):
    """The rows of `subsumo anonymize`. Workers share no key, so each document is numbered by itself.

    Args:
        columns: The fields of tables and JSON, where they lack the usual names.
        input_format: The format of inputs whose names do not tell it.
        encoding: That of text files, where it cannot be told.
        level: "court" or "strict".
        hide: Words to hide as well.
        keep: Words to leave as they are.

    Example:
        >>> Anonymize(level="strict").name
        'anonymize'
    """

    name: ClassVar[str] = "anonymize"

    level: str = "court"
    hide: Sequence[str] = ()
    keep: Sequence[str] = ()

    def _anonymizer(self) -> Anonymizer:
        return Anonymizer(level=self.level, hide=self.hide, keep=self.keep)

    def _settings(self) -> object:
        anonymizer = self._anonymizer()
        return self.columns, self.input_format, anonymizer.level.value, anonymizer.hide, anonymizer.keep

    def start(self) -> Work:
        anonymizer = self._anonymizer()
        anonymizer("被告人甲某到案。")  # Loads the tagger, so that no document's time limit pays for it.

        def work(item: Item) -> Iterator[Line | Skipped]:
            for row in self._rows(item):
                if isinstance(done := anonymized_outcome(row, anonymizer), InputError):
                    yield Skipped(item.name, why_unread(done), str(done))
                else:
                    yield Line(str(done.id), json_line(done.row))

        return work
