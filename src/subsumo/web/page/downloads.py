"""Files that the page downloads. Each is made whole on disk before it is sent, so a failure cannot cut one short."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO

from fastapi.responses import StreamingResponse

from subsumo.errors import InputError
from subsumo.extraction import Extraction, extract
from subsumo.extraction.copies import flagged
from subsumo.extraction.extractor import NOT_A_JUDGMENT
from subsumo.formats.output import json_line
from subsumo.messages import Message
from subsumo.report.collection.workbook import open_collection
from subsumo.workspace.cases import KeptCase
from subsumo.workspace.errors import NotSavedError

_CHUNK_BYTES = 1 << 20
# A download up to this size stays in memory.
_SPOOLED_BYTES = 32 << 20

Write = Callable[[IO[bytes]], None]


def download(write: Write, folder: Path | None = None) -> StreamingResponse:
    """A large one waits in `folder`, in a file that has no name."""
    file = tempfile.SpooledTemporaryFile(_SPOOLED_BYTES, dir=str(folder) if folder else None)  # noqa: SIM115
    try:
        write(file)
    except OSError as error:
        raise NotSavedError(Message("no_room_for_download")) from error

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(lambda: file.read(_CHUNK_BYTES), b"")

    return StreamingResponse(chunks(), media_type="application/octet-stream")


def json_lines(rows: Iterable[Mapping[str, object]]) -> Write:
    def write(stream: IO[bytes]) -> None:
        for row in rows:
            stream.write(json_line(row).encode())

    return write


def workbook(cases: Iterable[KeptCase]) -> Write:
    """The fields of the judgments among the cases. Its last sheet lists the others."""

    def write(stream: IO[bytes]) -> None:
        with open_collection(stream) as book:

            def extractions() -> Iterator[Extraction]:
                for case in cases:
                    try:
                        yield extract(case.text, id=case.name)
                    except InputError:
                        book.skip(case.name, NOT_A_JUDGMENT, "")

            for extraction in flagged(extractions()):
                book.add(extraction)

    return write
