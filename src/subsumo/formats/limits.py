"""The limits on an input, each well above any real judgment. `docs/formats.md` lists them."""

import zipfile
from typing import IO

from subsumo.errors import InputError, LimitError

CHARACTERS = 20_000_000
BYTES = 200_000_000
PAGES = 5_000
NESTING = 1_000
CELLS = 20_000_000
CITATIONS = 1_000_000


def check(what: str, amount: int, limit: int, advice: str = "Split it.") -> None:
    if amount > limit:
        raise LimitError(f"over the limit of {limit:,} {what}. {advice}")


def open_archive(stream: IO[bytes]) -> zipfile.ZipFile:
    """An Office file. Its stated sizes can be trusted, because `zipfile` never unpacks more than they say."""
    try:
        archive = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, NotImplementedError) as error:
        raise InputError("the file is damaged or cut short.") from error
    check("unpacked bytes", sum(entry.file_size for entry in archive.infolist()), BYTES)
    return archive
