"""The index as a file: one SQLite database, changed only in transactions."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from subsumo.errors import DamagedIndexError, IndexTooNewError, PrecedentsError
from subsumo.messages import Message
from subsumo.precedents.term_vectors import Entries
from subsumo.records import DecidedCase
from subsumo.storage.sqlite import ForeignFileError, Schema, TooNewError

# What a search reads of every case is in a table of its own, so that it need not page through the texts.
_FORMAT_1 = (
    "CREATE TABLE model (name TEXT NOT NULL, fingerprint TEXT NOT NULL, articles INTEGER NOT NULL)",
    "CREATE TABLE cases (number INTEGER PRIMARY KEY, id TEXT UNIQUE NOT NULL, json TEXT NOT NULL)",
    "CREATE TABLE vectors (number INTEGER PRIMARY KEY, articles TEXT NOT NULL, bag BLOB NOT NULL, view BLOB NOT NULL)",
)
# The same tables. A case's JSON may have an "outcome", which an earlier release would take for damage.
_FORMAT_2 = ()
_SCHEMA = Schema(b"Subs", [_FORMAT_1, _FORMAT_2])
FORMAT_VERSION = _SCHEMA.version
_NOT_DAMAGE = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}
_NOT_DAMAGE |= {sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY}


@dataclass(frozen=True)
class IndexedModel:
    """The model whose view of each case is stored. `name` is a bundled name or a folder."""

    name: str
    fingerprint: str
    articles: int


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    @property
    def indexed_model(self) -> IndexedModel | None:
        row = self._run("SELECT name, fingerprint, articles FROM model").fetchone()
        return IndexedModel(*row) if row else None

    def set_indexed_model(self, indexed_model: IndexedModel) -> None:
        self._run("DELETE FROM model")
        self._run("INSERT INTO model VALUES (:name, :fingerprint, :articles)", asdict(indexed_model))

    def numbers(self) -> list[int]:
        return [number for (number,) in self._run("SELECT number FROM vectors ORDER BY number")]

    def case(self, number: int) -> DecidedCase:
        [(stored,)] = self._run("SELECT json FROM cases WHERE number = ?", [number])
        return DecidedCase.from_dict(json.loads(stored))

    def case_with_id(self, id_: str) -> DecidedCase | None:
        found = self._run("SELECT number FROM cases WHERE id = ?", [id_]).fetchone()
        return self.case(found[0]) if found else None

    def sha256(self) -> str:
        """A hash of every row. Opening the file to hash it would, on closing, drop this process's POSIX locks on it."""
        digest = hashlib.sha256()
        for table in "model", "cases", "vectors":
            for row in self._run(f"SELECT * FROM {table} ORDER BY rowid"):
                for value in row:
                    content = value if isinstance(value, bytes) else str(value).encode()
                    digest.update(b"%d %b" % (len(content), content))
        return digest.hexdigest()

    def vectors(self) -> Iterable[tuple[int, str, bytes, bytes]]:
        """Each case's number, its articles a line each, its bag of words and the model's view."""
        return self._run("SELECT number, articles, bag, view FROM vectors ORDER BY number")

    def put(self, case: DecidedCase, terms: Entries, probability_vector: Entries) -> DecidedCase | None:
        """Store the case in place of any with its id, and return that one."""
        (number,) = self._run("SELECT number FROM cases WHERE id = ?", [str(case.id)]).fetchone() or [None]
        earlier, stored = number and self.case(number), json.dumps(case.to_dict(), ensure_ascii=False)
        number = self._run("REPLACE INTO cases VALUES (?, ?, ?)", [number, str(case.id), stored]).lastrowid
        vectors = [number, "\n".join(dict.fromkeys(case.articles)), terms.tobytes(), probability_vector.tobytes()]
        self._run("REPLACE INTO vectors VALUES (?, ?, ?, ?)", vectors)
        return earlier

    def set_probability_vector(self, number: int, probability_vector: Entries) -> None:
        self._run("UPDATE vectors SET view = ? WHERE number = ?", [probability_vector.tobytes(), number])


@contextmanager
def opened(path: Path, *, writing: bool = False) -> Iterator[Database]:
    """The index in one transaction. Writing creates it if need be, and after any failure it is as it was."""
    if path.is_dir() or not (writing or path.exists()):
        raise PrecedentsError(Message("index_is_folder" if path.is_dir() else "no_such_index", path=path))
    try:
        with _SCHEMA.transaction(path, writing=writing) as connection:
            yield Database(connection)
    except ForeignFileError as error:
        raise PrecedentsError(Message("not_an_index", path=path)) from error
    except TooNewError as error:
        message = Message("index_too_new", path=path, version=error.args[0], format_version=FORMAT_VERSION)
        raise IndexTooNewError(message) from error
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NOT_DAMAGE:
            code = "cannot_write_index" if writing else "cannot_read_index"
            raise PrecedentsError(Message(code, path=path, error=error)) from error
        raise damaged(path) from error


def damaged(path: Path) -> DamagedIndexError:
    return DamagedIndexError(Message("index_damaged", path=path))
