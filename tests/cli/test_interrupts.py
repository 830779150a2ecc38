"""Ctrl-C ends the command with 130 and no traceback, and keeps the rows so far, wherever it lands."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support import invented

START = """
import signal, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)
def press():
    signal.raise_signal(signal.SIGINT)
"""
IN_AN_IMPORT = """
class Finder:
    def find_spec(self, name, *_):
        if name == "typer":
            press()
sys.meta_path.insert(0, Finder())
"""
AFTER_TWO_ROWS = """
from subsumo.ingestion import Ingestion
class Finalised:
    def __del__(self):
        press()
def run(self, *paths, real=Ingestion.run):
    cases = real(self, *paths)
    yield from (next(cases), next(cases))
    {}
    for _ in range(6_000):
        time.sleep(0.01)
    sys.exit("The run went on.")
Ingestion.run = run
"""
PLACES = {
    "in a finaliser": "Finalised()",
    "where it is caught": "try: press()\n    except BaseException: pass",
    "where it becomes another error": "try: press()\n    except KeyboardInterrupt: raise ImportError from None",
    "twice": "try: press()\n    finally: press()",
}


def interrupted(setup, folder):
    invented.write_rows(folder / "cases.jsonl", invented.cases(6))
    (folder / "out.jsonl").write_text("earlier")
    code = f"{START}{setup}from subsumo.cli import main\nmain()"
    command = [sys.executable, "-c", code, "ingest", "cases.jsonl", "-o", "out.jsonl"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=folder)
    assert (done.returncode, (folder / "out.jsonl").read_text()) == (130, "earlier"), done.stderr
    return done.stderr


def test_as_the_command_starts(tmp_path):
    assert interrupted(IN_AN_IMPORT, tmp_path) == ""


@pytest.mark.parametrize("place", PLACES)
def test_as_it_writes(tmp_path, place):
    said = interrupted(AFTER_TWO_ROWS.format(PLACES[place]), tmp_path)
    partial = Path(tmp_path, "out.jsonl.partial").resolve()
    assert [json.loads(line)["id"] for line in partial.read_bytes().splitlines()] == ["c0", "c1"]
    assert said == f"The results so far are in {partial}.\n"
