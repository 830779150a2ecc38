"""The workspace's SQLite file, and its transactions."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from subsumo.messages import Message
from subsumo.storage.sqlite import ForeignFileError, Schema, TooNewError
from subsumo.workspace.errors import NotSavedError, WorkspaceError

FILE_NAME = "workspace.sqlite"

# With AUTOINCREMENT a number is never used twice, so the address of a deleted case cannot open another.
_NUMBER = "number INTEGER PRIMARY KEY AUTOINCREMENT"
_FORMAT_1 = (
    f"""CREATE TABLE cases ({_NUMBER}, digest TEXT UNIQUE NOT NULL, name TEXT NOT NULL, opening TEXT NOT NULL,
        revision INTEGER NOT NULL, suggested TEXT NOT NULL, work TEXT NOT NULL)""",
    # Apart, so that a list need not page through them.
    "CREATE TABLE texts (number INTEGER PRIMARY KEY, text TEXT NOT NULL)",
    "CREATE VIRTUAL TABLE search USING fts5(terms, tags, tokenize='porter unicode61', columnsize=0)",
    # How many cases have each status and article. Counting them for each list would take longer as they grow.
    """CREATE TABLE tallies (kind TEXT NOT NULL, id TEXT NOT NULL, en TEXT NOT NULL, zh TEXT NOT NULL,
        cases INTEGER NOT NULL, PRIMARY KEY (kind, id)) WITHOUT ROWID""",
    f"CREATE TABLE statutes ({_NUMBER}, name TEXT NOT NULL, size INTEGER NOT NULL, articles TEXT NOT NULL)",
    f"""CREATE TABLE precedents ({_NUMBER}, digest TEXT UNIQUE NOT NULL, is_chinese INTEGER NOT NULL,
        details TEXT NOT NULL, terms BLOB NOT NULL, text TEXT NOT NULL)""",
    f"""CREATE TABLE models ({_NUMBER}, base TEXT NOT NULL, learned_at TEXT NOT NULL, digest TEXT NOT NULL,
        scores TEXT NOT NULL, is_chosen INTEGER NOT NULL)""",
)
_SCHEMA = Schema(b"SubW", [_FORMAT_1])
FORMAT_VERSION = _SCHEMA.version
_NO_ROOM = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}
_NO_ACCESS = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY}
# Rows that one transaction of a long reading takes. No change can be saved while it lasts.
_ROWS_AT_ONCE = 100


class Database:
    """Any number of threads and processes may use it. A change is on the disk when its `with` block has ended."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            with _SCHEMA.transaction(self._path, writing=writing) as connection:
                if writing:
                    # Or a deleted text would stay in the file's free pages.
                    connection.execute("PRAGMA secure_delete = ON")
                yield connection
        except ForeignFileError as error:
            raise WorkspaceError(Message("not_a_workspace", file=FILE_NAME)) from error
        except TooNewError as error:
            raise WorkspaceError(Message("workspace_too_new", version=error.args[0], known=FORMAT_VERSION)) from error
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if writing and code in _NO_ROOM:
                raise NotSavedError(Message("workspace_full")) from error
            if code in _NO_ROOM | _NO_ACCESS:
                raise NotSavedError(Message("workspace_unreachable", reason=error)) from error
            if code == sqlite3.SQLITE_CORRUPT:
                raise WorkspaceError(Message("workspace_damaged", file=FILE_NAME)) from error
            raise

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.transaction() as connection:
            return connection.execute(query, values).fetchall()

    def scan(self, select: str, condition: str = "1") -> Iterator[Any]:
        """The rows of a SELECT whose first column is `number`, in order, a few to a transaction."""
        query, last = f"{select} WHERE number > ? AND {condition} ORDER BY number LIMIT {_ROWS_AT_ONCE}", 0
        while rows := self.rows(query, last):
            yield from rows
            last = rows[-1][0]


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=vars)
