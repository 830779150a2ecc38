"""The index as a file: one SQLite database, changed only in transactions."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from subsumo.errors import DamagedIndexError, IndexTooNewError, PrecedentsError
from subsumo.precedents.term_vectors import Entries
from subsumo.records import DecidedCase

FORMAT_VERSION = 1
_APPLICATION = int.from_bytes(b"Subs")
# What a search reads of every case is in a table of its own, so that it need not page through the texts.
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE model (name TEXT NOT NULL, fingerprint TEXT NOT NULL, articles INTEGER NOT NULL)",
    "CREATE TABLE cases (number INTEGER PRIMARY KEY, id TEXT UNIQUE NOT NULL, json TEXT NOT NULL)",
    "CREATE TABLE vectors (number INTEGER PRIMARY KEY, articles TEXT NOT NULL, bag BLOB NOT NULL, view BLOB NOT NULL)",
)
_PAGES_IN_MEMORY = 100_000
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
    is_new = not path.exists()
    if path.is_dir() or (is_new and not writing):
        found = "is a folder, and an index is a file" if path.is_dir() else "does not exist"
        raise PrecedentsError(f"{path} {found}. Make an index with `subsumo index CASES -o INDEX`.")
    try:
        if is_new:
            path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path.absolute(), isolation_level=None)) as connection, connection:
            # Until its pages spill to the file, a transaction does not lock searches out.
            connection.execute(f"PRAGMA cache_spill = {_PAGES_IN_MEMORY}")
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            if writing and not path.stat().st_size:
                for statement in _SCHEMA:
                    connection.execute(statement)
            _check(connection, path)
            yield Database(connection)
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            raise _foreign(path) from error
        if code in _NOT_DAMAGE:
            raise PrecedentsError(f"Cannot {'write' if writing else 'read'} the index {path}: {error}.") from error
        raise damaged(path) from error
    finally:
        if is_new and path.exists() and not path.stat().st_size:
            path.unlink()


def damaged(path: Path) -> DamagedIndexError:
    return DamagedIndexError(f"The index {path} is damaged. Copy it again, or make a new one from your cases.")


def _check(connection: sqlite3.Connection, path: Path) -> None:
    [(application, version)] = connection.execute("SELECT * FROM pragma_application_id, pragma_user_version")
    if application != _APPLICATION:
        raise _foreign(path)
    if version > FORMAT_VERSION:
        raise IndexTooNewError(
            f"The index {path} is too new: it has format version {version}, "
            f"and this release reads up to {FORMAT_VERSION}. Upgrade Subsumo."
        )


def _foreign(path: Path) -> PrecedentsError:
    return PrecedentsError(f"{path} is not an index. Make one, in a new file, with `subsumo index CASES -o INDEX`.")
