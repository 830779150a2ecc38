"""An index that several programs use at once."""

import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from support import invented

from subsumo import Index
from subsumo.storage import sqlite

CASES = invented.cases(6)


@pytest.fixture
def index(model, tmp_path):
    index = Index(tmp_path / "decided.index")
    index.add(CASES[:4], model)
    return index


@pytest.mark.parametrize("holding", ["BEGIN; SELECT * FROM cases", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
def test_an_addition_outlasts_sqlites_own_wait(index, model, monkeypatch, holding):
    monkeypatch.setattr(sqlite, "_SECONDS_A_TRY", 0.01)
    with closing(sqlite3.connect(index.path, isolation_level=None, check_same_thread=False)) as other:
        for statement in holding.split(";"):
            other.execute(statement).fetchall()
        (release := threading.Timer(0.5, other.rollback)).start()
        assert index.add(CASES[4:], model).cases == 6
        release.join()


def test_hashing_during_a_write_keeps_the_writers_lock(index, model):
    before = index.sha256()

    def cases():
        yield from CASES[4:]
        assert Index(index.path).sha256() == before
        code = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('BEGIN IMMEDIATE')"
        assert b"locked" in subprocess.run([sys.executable, "-c", code, index.path], capture_output=True).stderr

    index.add(cases(), model)
    assert index.sha256() != before
