"""One way to create, open and migrate an SQLite file whose format has versions."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

# Until its pages spill to the file, a transaction does not lock readers out. This is 400 MB of them.
_PAGES_IN_MEMORY = 100_000
# A commit waits for readers, and a reader for a commit. No search or batch holds the file for nearly this long.
_SECONDS_OF_PATIENCE = 600
# SQLite's own wait is deaf to Ctrl-C, so it is kept short and repeated.
_SECONDS_A_TRY = 0.25


class ForeignFileError(Exception):
    """The file is not a database of this kind."""


class TooNewError(Exception):
    """The file was written by a later release. The argument is its format version."""


@dataclass(frozen=True)
class Schema:
    """`migrations[n]` has the statements that take a file from version n to n + 1. A new file is of version 0."""

    application: bytes
    migrations: Sequence[Sequence[str]]

    @property
    def version(self) -> int:
        return len(self.migrations)

    @contextmanager
    def transaction(self, path: Path, *, writing: bool) -> Iterator[sqlite3.Connection]:
        """The file in one transaction. Writing creates or migrates it, and after any failure it is as it was."""
        is_new = not path.exists()
        try:
            if is_new:
                path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path.absolute(), timeout=_SECONDS_A_TRY, isolation_level=None)) as connection:
                _patiently(connection, f"PRAGMA cache_spill = {_PAGES_IN_MEMORY}")
                _patiently(connection, "BEGIN IMMEDIATE" if writing else "BEGIN")
                version = 0 if writing and not path.stat().st_size else self._version_of(connection)
                if writing and version < self.version:
                    self._migrate(connection, version)
                # Closing the connection rolls back whatever was not committed.
                yield connection
                _patiently(connection, "COMMIT")
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_NOTADB:
                raise ForeignFileError from error
            raise
        finally:
            if is_new and path.exists() and not path.stat().st_size:
                path.unlink()

    def _version_of(self, connection: sqlite3.Connection) -> int:
        [(application, version)] = _patiently(connection, "SELECT * FROM pragma_application_id, pragma_user_version")
        if application != int.from_bytes(self.application):
            raise ForeignFileError
        if version > self.version:
            raise TooNewError(version)
        return int(version)

    def _migrate(self, connection: sqlite3.Connection, version: int) -> None:
        connection.execute(f"PRAGMA application_id = {int.from_bytes(self.application)}")
        connection.execute(f"PRAGMA user_version = {self.version}")
        for statements in self.migrations[version:]:
            for statement in statements:
                connection.execute(statement)


def _patiently(connection: sqlite3.Connection, statement: str) -> sqlite3.Cursor:
    """Run a statement that takes a lock, for as long as another connection is in the way."""
    deadline = time.monotonic() + _SECONDS_OF_PATIENCE
    while True:
        try:
            return connection.execute(statement)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
