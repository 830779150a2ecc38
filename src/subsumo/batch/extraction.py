"""The job that gives the rows of `subsumo extract`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from subsumo.batch.jobs import Work, _OnDocuments
from subsumo.batch.shards import Item, Line, Skipped
from subsumo.extraction.extractor import extractions_in
from subsumo.formats.output import json_line
from subsumo.records import RowId


@dataclass(kw_only=True)
class Extract(_OnDocuments):
    """The rows of `subsumo extract`. A worker sees one shard, so copies share a `fingerprint` and are not yet flagged.

    Args:
        columns: The fields of tables and JSON, where they lack the usual names.
        input_format: The format of inputs whose names do not tell it.
        encoding: That of text files, where it cannot be told.

    Example:
        >>> Extract().name
        'extract'
    """

    name: ClassVar[str] = "extract"

    def _settings(self) -> object:
        return self.columns, self.input_format

    def start(self) -> Work:
        def work(item: Item) -> Iterator[Line | Skipped]:
            skipped = list[Skipped]()

            def skip(name: RowId, reason: str, detail: str) -> None:
                skipped.append(Skipped(str(name), reason, str(detail)))

            for extraction in extractions_in(((item.name, row) for row in self._rows(item)), skip):
                yield Line(str(extraction.id), json_line(extraction.to_dict()))
            yield from skipped

        return work
