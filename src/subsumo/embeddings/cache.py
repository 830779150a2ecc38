"""Passage vectors kept in a file, so that the encoder reads a text once however often it is trained on."""

import hashlib
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np

from subsumo._core.compute import Floats
from subsumo.errors import OutputError
from subsumo.messages import Message

if TYPE_CHECKING:
    from subsumo.embeddings.passages import PassageEncoder

_PROBE = "Which encoder is this? 这是哪一个编码器？"


def cached_vectors(encoder: "PassageEncoder", texts: Iterable[str], path: str) -> list[Floats]:
    """Each text's passage vectors, from the cache at `path` or else from the encoder.

    The key is a hash of the text and of the encoder's output for `_PROBE`, which tells one encoder from another.
    """
    encoder_hash, found = hashlib.sha256(encoder.vectors(_PROBE).tobytes()).digest(), []
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS passages (key BLOB PRIMARY KEY, vectors BLOB)")
            for text in texts:
                key = hashlib.sha256(encoder_hash + text.encode(errors="surrogatepass")).digest()
                row = database.execute("SELECT vectors FROM passages WHERE key = ?", [key]).fetchone()
                if row is None:
                    row = [encoder.vectors(text).tobytes()]
                    database.execute("INSERT OR IGNORE INTO passages VALUES (?, ?)", [key, *row])
                found.append(np.frombuffer(row[0], np.float16).reshape(-1, encoder.width))
    except sqlite3.Error as error:
        raise OutputError(Message("cache_unusable", path=path, error=error)) from error
    return found
