"""An uploaded file's documents. They are read in another process, where a parser's crash or hang ends only that."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import anyio
from anyio import to_process

from subsumo.errors import InputError, NoTextError, SubsumoWarning
from subsumo.formats.readers import Reader
from subsumo.formats.source import printable
from subsumo.messages import Message, at, text_of
from subsumo.records import Document
from subsumo.web.limits import Limits

_Read = TypeVar("_Read")


@dataclass(frozen=True)
class Upload:
    """The documents in a file, and warnings of anything in it that was not read."""

    documents: list[Document]
    warnings: list[str]


async def read_upload(name: str, content: bytes, limits: Limits) -> Upload:
    return await in_worker(_read, name, content, limits)


async def in_worker(read: Callable[[str, bytes, Limits], _Read], name: str, content: bytes, limits: Limits) -> _Read:
    """Call `read` with the other arguments in another process, for no longer than the limit."""
    try:
        with anyio.fail_after(limits.seconds):
            own_turn = anyio.CapacityLimiter(1)  # The guard has counted this job, so it queues behind no other.
            return await to_process.run_sync(read, name, content, limits, cancellable=True, limiter=own_turn)
    except (TimeoutError, anyio.BrokenWorkerProcess):
        raise InputError(Message("upload_unreadable", name=name, seconds=limits.seconds)) from None


def _read(name: str, content: bytes, limits: Limits) -> Upload:
    documents, errors, characters = list[Document](), list[InputError](), 0

    def check_size() -> None:
        limits.check_file(name, len(documents) + len(errors), characters)

    def skip(error: InputError) -> None:
        errors.append(error)
        check_size()

    with warnings.catch_warnings(record=True, action="always", category=SubsumoWarning) as caught:
        for document in Reader(on_error=skip).documents_in(name, content):
            if document.text.strip():
                # As a string, because JavaScript rounds a long number.
                documents.append(Document(id=str(document.id), text=document.text))
                characters += len(document.text)
            else:
                errors.append(NoTextError(at(document.id, Message("no_text"))))
            check_size()
    messages = [text_of(warning.message) for warning in caught if warning.category is SubsumoWarning]
    if not documents:
        raise (
            NoTextError(messages[0]) if messages else errors[0] if errors else NoTextError(at(name, Message("no_text")))
        )
    return Upload(documents, [printable(message) for message in (*messages, *map(str, errors))])
