"""The limits on an input, each well above any real judgment. `docs/formats.md` lists them."""

import zipfile
from typing import IO

from subsumo.errors import InputError, LimitError
from subsumo.messages import Message

CHARACTERS = 20_000_000
BYTES = 200_000_000
PAGES = 5_000
NESTING = 1_000
CELLS = 20_000_000
CITATIONS = 1_000_000


def check(what: str, amount: int, limit: int, advice: str = "advice.split") -> None:
    """`what` and `advice` are codes of messages, which are looked up only if `amount` is past `limit`."""
    if amount > limit:
        raise LimitError(Message("over_limit", limit=limit, what=Message(what), advice=Message(advice)))


def open_archive(stream: IO[bytes]) -> zipfile.ZipFile:
    """An Office file. Its stated sizes can be trusted, because `zipfile` never unpacks more than they say."""
    try:
        archive = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, NotImplementedError) as error:
        raise InputError(Message("file_damaged")) from error
    check("unit.unpacked_bytes", sum(entry.file_size for entry in archive.infolist()), BYTES)
    return archive
