"""Copies of one judgment in a collection, and ids that stand twice."""

import hashlib
import json
import re
import sqlite3
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from subsumo.errors import OutputError, SubsumoWarning
from subsumo.messages import Message
from subsumo.records.extractions import Extraction
from subsumo.text.normalisation import normalised

_NOT_A_WORD = re.compile(r"\W+")


def fingerprint(extraction: Extraction, text: str) -> str:
    """The same for copies in any layout. A number alone would also join a case's judgment to its orders."""
    identity = (extraction.court, extraction.number, extraction.date, extraction.outcome)
    written = normalised(" ".join(map(str, identity))) if extraction.number else text
    return hashlib.blake2b(
        unicodedata.normalize("NFKC", _NOT_A_WORD.sub("", written)).encode(), digest_size=8
    ).hexdigest()


def flagged(extractions: Iterable[Extraction]) -> Iterator[Extraction]:
    """Each with `duplicate_of` set, and with an id of its own, since the sheets are joined by id.

    What has been seen spills to a temporary file, so that memory does not grow with the collection.
    """
    renamed = 0
    with closing(sqlite3.connect("")) as seen:
        seen.execute("CREATE TABLE ids (id TEXT PRIMARY KEY, uses INTEGER) WITHOUT ROWID")
        seen.execute("CREATE TABLE firsts (fingerprint TEXT PRIMARY KEY, id TEXT) WITHOUT ROWID")
        for extraction in extractions:
            id_ = extraction.id
            try:
                while (uses := _count_use(seen, id_)) > 1:
                    id_ = f"{id_} ({uses})"
                first = seen.execute("SELECT id FROM firsts WHERE fingerprint = ?", [extraction.fingerprint]).fetchone()
                seen.execute("INSERT OR IGNORE INTO firsts VALUES (?, ?)", [extraction.fingerprint, json.dumps(id_)])
            except sqlite3.OperationalError as error:
                raise OutputError(Message("cannot_write_temporary", error=error)) from error
            renamed += id_ != extraction.id
            yield replace(extraction, id=id_, duplicate_of=first and json.loads(first[0]))
    if renamed:
        warnings.warn(Message("ids_made_unique", count=renamed), SubsumoWarning, stacklevel=2)


def _count_use(seen: sqlite3.Connection, id_: object) -> int:
    key = [ascii(str(id_))]
    seen.execute("INSERT INTO ids VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET uses = uses + 1", key)
    return int(seen.execute("SELECT uses FROM ids WHERE id = ?", key).fetchone()[0])
