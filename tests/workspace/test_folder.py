"""The workspace on disk: its formats, crashes, a full disk and its export."""

import json
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from support import invented
from support.invented_judgments import STORY, criminal
from support.kept import keep, review

import subsumo
from subsumo.workspace import database
from subsumo.workspace.errors import WorkspaceError
from subsumo.workspace.folder import Workspace
from subsumo.workspace.precedents import Filter

STORED = Path(__file__).parents[1] / "stored"
# It is killed once a save has written to the file, as a transaction that outgrows its cache does.
KILLED_IN_MID_SAVE = """
import os, signal, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.executescript("PRAGMA cache_size = 1; BEGIN IMMEDIATE; UPDATE cases SET work = 'half'")
connection.execute("UPDATE texts SET text = ?", ["x" * 2_000_000])
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture(params=range(1, database.FORMAT_VERSION + 1))
def stored(request, tmp_path):
    return Workspace(shutil.copytree(STORED / f"workspace-{request.param}", tmp_path / "stored"))


def test_a_workspace_of_every_format_still_opens(stored):
    [entry] = stored.cases.page("门锁", "reviewed", "264")
    case = stored.cases.get(entry.number)
    assert (case.text, case.work.decided, case.work.hide, case.work.level) == (
        STORY,
        ["264", "67"],
        ("门锁",),
        "strict",
    )
    assert [entry.name for entry in stored.cases.page("guard")] == ["beating"]
    assert stored.statutes.articles() == invented.catalogue()
    [(_, similar)] = stored.precedents.closest(STORY, [], Filter(year="2020"), 5)
    assert criminal()[similar.passage.start : similar.passage.end].endswith(STORY)
    assert stored.cases.save(entry.number, case.revision, review(["266"])).revision == case.revision + 1


def test_the_export_holds_everything_in_files_that_the_commands_read(stored, tmp_path):
    with (tmp_path / "all.zip").open("wb") as file:
        stored.export(file)
    zipfile.ZipFile(tmp_path / "all.zip").extractall(tmp_path)
    assert [document.id for document in subsumo.read_documents(tmp_path / "cases.jsonl")] == ["theft", "beating"]
    assert json.loads((tmp_path / "cases.jsonl").read_bytes().splitlines()[0])["rejected"][0]["id"] == "67"
    [reviewed], [precedent] = (subsumo.read_cases(tmp_path / name) for name in ("reviewed.jsonl", "precedents.jsonl"))
    assert (reviewed.articles, reviewed.unknown, precedent.text) == (("264",), ("25",), criminal())
    assert subsumo.read_catalogue(tmp_path / "statutes") == invented.catalogue()


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_kill_in_mid_save_loses_nothing_that_was_saved(workspace):
    number = keep(workspace, STORY, review(["264"]))
    file = workspace.folder / database.FILE_NAME
    size = file.stat().st_size
    assert subprocess.run([sys.executable, "-c", KILLED_IN_MID_SAVE, file]).returncode == -9
    assert file.stat().st_size > size
    case = Workspace(workspace.folder).cases.get(number)
    assert (case.text, case.work.decided) == (STORY, ["264"])


def test_a_folder_that_cannot_be_a_workspace_is_named_and_left_alone(workspace, tmp_path):
    with closing(sqlite3.connect(workspace.folder / database.FILE_NAME)) as connection:
        connection.execute(f"PRAGMA user_version = {database.FORMAT_VERSION + 1}")
    (tmp_path / database.FILE_NAME).write_text("someone's notes")
    for folder, reason in [
        (workspace.folder, "too new"),
        (tmp_path, "not a Subsumo"),
        (tmp_path / database.FILE_NAME, "folder"),
    ]:
        with pytest.raises(WorkspaceError, match=reason) as refused:
            Workspace(folder)
        assert str(refused.value).startswith(str(folder))
    assert (tmp_path / database.FILE_NAME).read_text() == "someone's notes"
