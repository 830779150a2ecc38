"""A pointer gives a worker the very items that the client would have sent, or else gives it nothing."""

import gzip
import os
import pickle
import tempfile
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subsumo import batch
from subsumo.batch.shards import Pointer, Results, Shard
from subsumo.batch.tasks import Task
from subsumo.errors import UnreachableError

ROW = '{"id": "a", "text": "被告人甲某窃取现金。"}'.encode()
LINES = [
    ROW,
    b'{"text": "He was held."}',
    b"",
    b"// A comment",
    b"```",
    b"{oops",
    b"[1]",
    b'{"cases": [{"text": "a"}, 2]}',
]
ODD_LINES = [
    b"\xef\xbb\xbf" + ROW,
    b'{"text": "a\rb"}',
    b'{"text": "\xff"}',
    b'{"text": "\0"}',
    '{"text": "\u2028"}'.encode(),
]


def dealt(*paths, **options):
    return Shard("key", list(batch.Ingest(**options)._dealt(list(map(str, paths)))))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(LINES * 3 + ODD_LINES), max_size=6), st.sampled_from([b"\n", b"\r\n"]), st.booleans())
def test_pointed_lines_are_the_rows_of_the_whole_file(lines, newline, has_last_newline):
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        (path := Path(folder, "rows.jsonl")).write_bytes(newline.join([ROW, *lines]) + newline * has_last_newline)
        assert repr(dealt(path).read().items) == repr(list(batch.Ingest().items([str(path)])))


@pytest.mark.parametrize(
    ("name", "content", "is_pointed"),
    [
        ("rows.jsonl", ROW, True),
        ("rows.jsonl", b'{"text": "He was held."}\r\n', True),
        ("rows.jsonl", b"\xef\xbb\xbf" + ROW, True),
        ("case.txt", b"He was held.", True),
        ("case.txt.gz", gzip.compress(b"He was held.", mtime=0), True),
        ("rows.jsonl.gz", gzip.compress(ROW, mtime=0), False),
        ("rows.jsonl", ROW.decode().encode("utf-16"), False),
        ("rows.csv", b"text\nHe was held.", False),
    ],
)
def test_what_workers_read_for_themselves(tmp_path, name, content, is_pointed):
    (path := tmp_path / name).write_bytes(content)
    shard = dealt(path)
    assert [isinstance(item.content, Pointer) for item in shard.items] == [is_pointed]
    assert repr(shard.read().items) == repr(list(batch.Ingest().items([str(path)])))
    assert shard.read().key == shard.read(on_client=True).key


def test_a_pointer_is_small_whatever_the_document(tmp_path):
    (path := tmp_path / "case.txt").write_text("He was held. " * 10_000)
    assert len(pickle.dumps(dealt(path))) < 1_000


@pytest.mark.parametrize("name", ["case.txt", "rows.jsonl"])
def test_a_worker_refuses_another_file_at_the_same_place(tmp_path, name):
    (path := tmp_path / name).write_bytes(ROW)
    shard, task = dealt(path), Task(lambda _: Results())
    key = task(shard).key
    path.write_bytes(ROW.replace(b'"a"', b'"b"'))
    os.utime(path, (0, 0))
    assert task(shard) is None
    assert task(dealt(path)).key != key
    path.write_bytes(ROW)  # As when an archive is copied: a new time, and the same content.
    assert task(dealt(path)).key == key


def test_a_table_that_changes_during_the_batch_is_named(tmp_path):
    (path := tmp_path / "rows.jsonl").write_bytes(ROW)
    shard = dealt(path)
    path.write_bytes(b" " + ROW)
    [(_, error)] = shard.read(on_client=True).items
    assert isinstance(error, UnreachableError)
    assert "rows.jsonl, line 1: It changed while the batch was running" in str(error)
