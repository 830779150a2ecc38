import sqlite3

import pytest

from subsumo.storage.sqlite import ForeignFileError, Schema, TooNewError

FIRST = Schema(b"Test", [["CREATE TABLE notes (text TEXT)", "INSERT INTO notes VALUES ('kept')"]])
SECOND = Schema(b"Test", [*FIRST.migrations, ["ALTER TABLE notes ADD COLUMN status TEXT DEFAULT 'new'"]])


@pytest.fixture
def path(tmp_path):
    with FIRST.transaction(tmp_path / "notes.db", writing=True):
        return tmp_path / "notes.db"


def test_an_earlier_file_is_migrated_and_is_then_too_new_for_its_release(path):
    with SECOND.transaction(path, writing=True) as connection:
        assert connection.execute("SELECT * FROM notes").fetchall() == [("kept", "new")]
    with pytest.raises(TooNewError), FIRST.transaction(path, writing=False):
        pass


def test_a_failed_migration_changes_nothing(path):
    before, broken = path.read_bytes(), Schema(b"Test", [*SECOND.migrations, ["NOT SQL"]])
    with pytest.raises(sqlite3.OperationalError), broken.transaction(path, writing=True):
        pass
    assert path.read_bytes() == before


def test_another_programs_database_is_left_alone(path):
    with pytest.raises(ForeignFileError), Schema(b"Else", FIRST.migrations).transaction(path, writing=True):
        pass
